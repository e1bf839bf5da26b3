"""What holds an adoption up, or is wrong with it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from adoptui.client.server import Json
from adoptui.client.terminal import Terminal

NAMES_IN_A_ROW = 10


@dataclass(frozen=True)
class Finding:
    code: str
    message: str
    adoption: str | None = None  # none if it is about a whole batch
    type: str = ""
    name: str = ""

    @classmethod
    def about(cls, adoption: Json, code: str, message: str) -> "Finding":
        return cls(code, message, adoption["id"], adoption["type"], adoption["name"])

    @classmethod
    def diagnosed(cls, adoption: Json, code: str, message: str) -> "Finding":
        """In the server's words, if it has any."""
        if diagnosis := adoption["diagnosis"]:
            return cls.about(adoption, diagnosis["code"], words_of(diagnosis))
        return cls.about(adoption, code, message)


def words_of(diagnosis: Json) -> str:
    return f"{diagnosis['message']} {diagnosis['fix']}".strip()


def broken(adoptions: Iterable[Json]) -> list[Finding]:
    return [
        Finding.diagnosed(adoption, adoption["state"], f"It is {adoption['state']}.")
        for adoption in adoptions
        if adoption["state"] in ("failed", "degraded")
    ]


def unproven(handovers: Iterable[Json], *verdicts: str) -> list[Finding]:
    return [
        Finding(
            evidence["verdict"], evidence["explanation"], *(evidence[k] for k in ("adoption", "type", "name"))
        )
        for evidence in handovers
        if evidence["verdict"] in verdicts
    ]


def commonest(findings: Iterable[Finding]) -> Finding:
    by_code = defaultdict(list)
    for finding in findings:
        by_code[finding.code].append(finding)
    return max(by_code.values(), key=len)[0]


def show_findings(terminal: Terminal, title: str, findings: Iterable[Finding]) -> None:
    """Those that say the same share a row."""
    names = defaultdict(list)
    for finding in findings:
        names[finding.type, finding.code, finding.message].append(finding.name)
    rows = ((kind, _listed(alike), code, message) for (kind, code, message), alike in names.items())
    terminal.table(title, ("Type", "Name", "Code", "Message"), rows)


def _listed(names: list[str]) -> str:
    more = len(names) - NAMES_IN_A_ROW
    return ", ".join(names[:NAMES_IN_A_ROW]) + (f" and {more:,} more" if more > 0 else "")
