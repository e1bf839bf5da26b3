"""How quickly each reader refuses what is past its limit, in a process whose memory and time are capped."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from string import ascii_uppercase
from zipfile import ZIP_DEFLATED, ZipFile

from adoptui.core.problems import Refused

MOST_SECONDS, MOST_MIB = 3, 200
CAPS = {resource.RLIMIT_CPU: 30, resource.RLIMIT_AS: 2**30}  # so that a miss cannot harm the machine
MB = 10**6
SHEET = "xl/worksheets/sheet1.xml"
STRINGS = "xl/sharedStrings.xml"
ARN = "arn:aws:s3:::shop-assets"
WIDE = {"arn": ARN, **{f"Tag{n}": "value" for n in range(24)}}  # as Tag Editor exports
TAGGED = {"ResourceARN": ARN, "Tags": [{"Key": "team", "Value": "web"}] * 6}

Writer = Callable[[Path], None]


def text(start: str, piece: str, end: str = "", *, size: int = 48 * MB, encoding: str = "utf-8") -> Writer:
    def write(path: Path) -> None:
        path.write_text(start + piece * (size // len(piece)) + end, encoding)

    return write


def workbook(row: str, count: int, *, string: str = "") -> Writer:
    """`row` and `string` are XML, in which {n} is the row's number."""

    def write(path: Path) -> None:
        import openpyxl  # only here, or it would count in each measurement

        book = openpyxl.Workbook()
        book.worksheets[0].append(["arn"])
        book.save(empty := path.with_suffix(".xlsx"))
        more = {SHEET: (row, b"</sheetData>"), STRINGS: (string, b"</sst>")}
        with ZipFile(empty) as source, ZipFile(path, "w", ZIP_DEFLATED) as target:
            for name in source.namelist():
                piece, closing = more.get(name, ("", b"\0"))
                head, closing, tail = source.read(name).partition(closing)
                added = (piece.format(n=n).encode() for n in range(2, count + 2) if piece)
                with target.open(name, "w") as member:
                    member.writelines(chain([head], added, [closing, tail]))

    return write


def cells(cell: str, columns: str) -> str:
    return '<row r="{n}">' + "".join(cell.replace("COLUMN", column) for column in columns) + "</row>"


FORMATTED = '<c r="COLUMN{n}" s="0"/>'
SHARED = '<c r="COLUMN{n}" t="s"><v>0</v></c>'
CASES: dict[str, tuple[str, Writer]] = {
    "Workbook, 500,000 formatted empty rows": ("import", workbook(cells(FORMATTED, "ABCDEFGH"), 500_000)),
    "Workbook, 500,000 ARNs": (
        "import",
        workbook(cells(SHARED, "ABC"), 500_000, string=f"<si><t>{ARN}-{{n}}</t></si>"),
    ),
    "Workbook, 100,001 wide rows": ("import", workbook(cells(SHARED, ascii_uppercase), 100_001)),
    "Workbook that unpacks to 500 MB": ("import", workbook(" " * 1000, 500_000)),
    "CSV, 48 MB of short rows": ("import", text("arn,team\n", "a,b\n")),
    "CSV, the same with an emoji": ("import", text("arn,team 🚀\n", "a,b\n")),
    "CSV, the same in UTF-16": ("import", text("arn,team\n", "a,b\n", size=24 * MB, encoding="utf-16")),
    "CSV, the same in Windows-1252": ("import", text("arn,équipe\n", "a,b\n", encoding="cp1252")),
    "CSV, 48 MB of wide rows": ("import", text(",".join(WIDE) + "\n", ",".join(WIDE.values()) + "\n")),
    "CSV, the same with quotes": (
        "import",
        text(",".join(WIDE) + "\n", '"' + '","'.join(WIDE.values()) + '"\n'),
    ),
    "CSV, 48 MB with no header": ("import", text("", f"{ARN},web\n")),
    "CSV, 60 MB": ("import", text("arn\n", f"{ARN}\n", size=60 * MB)),
    "List, 48 MB of ARNs": ("import", text("", f"{ARN}\n")),
    "List, the same on one line": ("import", text("", f"{ARN} ")),
    "JSON, 48 MB of short entries": ("import", text("[", '{"arn":"a"},', "{}]")),
    "JSON, 48 MB of wide entries": ("import", text("[", json.dumps(WIDE) + ",\n", "{}]")),
    "JSON, 48 MB of entries with tags": ("import", text('{"Resources": [', json.dumps(TAGGED) + ",", "{}]}")),
    "JSON Lines, 48 MB of wide entries": ("import", text("", json.dumps(WIDE) + "\n")),
    "JSON Lines, 48 MB of short entries": ("import", text("", '{"arn":"a"}\n')),
    "YAML, 48 MB of short entries": ("import", text("", "- arn: a\n")),
    "YAML, 48 MB of wide entries": (
        "import",
        text("", "-" + "".join(f" {k}: {v}\n " for k, v in WIDE.items())[:-1]),
    ),
    "YAML, 48 MB of documents": ("import", text("", "---\narn: a\n")),
    "Terraform state, 60 MB": ("state", text('{"version": 4, "resources": [', "{},", "{}]}", size=60 * MB)),
    "Manifests for lint, 48 MB": ("manifests", text("", "---\nkind: A\n")),
    "Lint page, 2 MB": ("page", text("manifest=", "a", size=2 * MB)),
    "Lint page, 48 MB": ("page", text("manifest=", "a")),
    "API body, 48 MB": ("api", text('{"members": [', "[],", "[]]}")),
    "API body, 70 MB": ("api", text('{"members": [', "[],", "[]]}", size=70 * MB)),
}


def refusal_of(reader: str, path: Path) -> Callable[[], str]:
    """Loads the reader. The result reads the file, and gives the refusal, or nothing if there is none."""
    if reader in ("page", "api"):
        return request_with(path, is_page=reader == "page")
    from adoptui.imports.readers import read_entries
    from adoptui.manifests.text import Unreadable, decode
    from adoptui.owners.terraform.state_file import read_state

    def read() -> str:
        try:
            {"import": read_entries, "state": read_state, "manifests": decode}[reader](path.read_bytes())
        except (Refused, Unreadable) as refusal:
            return str(refusal)
        return ""

    return read


def request_with(body: Path, *, is_page: bool) -> Callable[[], str]:
    os.environ.update(DJANGO_SETTINGS_MODULE="adoptui.settings", ADOPTUI_DATA_DIR=str(body.with_name("data")))
    os.environ.pop("DATABASE_URL", None)
    import django

    django.setup()
    from django.test import Client

    from adoptui.access.services import ensure_user
    from adoptui.audit.actors import Actor
    from adoptui.server.database import migrate

    migrate()
    client = Client(SERVER_NAME="localhost")
    client.force_login(ensure_user(actor=Actor.system("command"), username="bench"))
    client.get("/lint/")
    path, kind = ("/lint/", "x-www-form-urlencoded") if is_page else ("/api/v1/groups/", "json")

    def send() -> str:
        with body.open("rb") as stream:  # as a server hands it over: unread
            headers = {"CONTENT_TYPE": f"application/{kind}", "CONTENT_LENGTH": str(body.stat().st_size)}
            reply = client.generic("POST", path, **headers, **{"wsgi.input": stream})
        is_refused = reply.status_code in (400, 413) or "This has more than" in reply.text
        return f"HTTP {reply.status_code}" if is_refused else ""

    return send


def measure(reader: str, path: Path) -> None:
    """In the capped process. Its memory counts whole, and its time from when the reader is loaded."""
    for name, cap in CAPS.items():
        resource.setrlimit(name, (cap, cap))
    read = refusal_of(reader, path)
    started = time.process_time()
    refusal = read()
    seconds = time.process_time() - started
    peak_kib = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    print(json.dumps([refusal, seconds, int(peak_kib) / 1024]))


def meets_targets(name: str, reader: str, path: Path) -> bool:
    child = subprocess.run([sys.executable, "-m", "bench.limits", reader, path], capture_output=True)
    if child.returncode:
        print(f"{name}: MISSED, killed at its cap or crashed: {child.stderr.decode()[-200:].strip()}")
        return False
    refusal, seconds, mib = json.loads(child.stdout)
    is_met = bool(refusal) and seconds <= MOST_SECONDS and mib <= MOST_MIB
    verdict = "" if is_met else " MISSED" if refusal else " MISSED: it was not refused"
    print(f"{name}: {seconds:.1f} s, {mib:.0f} MiB{verdict}")
    return is_met


def main() -> int:
    print(f"Each must be refused within {MOST_SECONDS} CPU seconds and {MOST_MIB} MiB.")
    met = []
    with tempfile.TemporaryDirectory() as folder:
        for name, (reader, write) in CASES.items():
            write(path := Path(folder, "upload"))
            met.append(meets_targets(name, reader, path))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(measure(sys.argv[1], Path(sys.argv[2])) if sys.argv[1:] else main())
