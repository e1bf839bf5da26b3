"""Check adoption manifests offline. Exits with 1 on errors, and with 2 on unreadable input."""

import json
import sys
from argparse import ArgumentParser, Namespace

from adoptui.cli.manifest_files import STDIN, Run, add_paths_argument, print_text
from adoptui.core.problems import counted
from adoptui.manifests import linting
from adoptui.manifests.linting.sarif import as_sarif


def add_arguments(parser: ArgumentParser) -> None:
    add_paths_argument(parser)
    parser.add_argument("--format", choices=["text", "json", "sarif"], default="text")
    parser.add_argument(
        "--exclude", action="append", default=[], metavar="PATTERN", help="files or folders to leave out"
    )
    parser.add_argument(
        "--fix",
        action="store_true",
        help="apply defaults and safe corrections in place; - goes to standard output",
    )


def run(options: Namespace) -> int:
    result = Run(linting.fix if options.fix else linting.lint, write_back=True, excluded=options.exclude)
    result.over(options.paths)
    is_filter = options.fix and STDIN in (options.paths or [STDIN])
    if is_filter:
        print_text("".join(result.texts), sys.stdout)
    match options.format:
        case "json":
            lines = [result.as_json()]
        case "sarif":
            lines = [json.dumps(as_sarif(result.found, result.skipped), indent=2)]
        case _:
            lines = [*result.as_lines(), _summary(result, options.fix)]
    print_text("\n".join([*lines, ""]), sys.stderr if is_filter else sys.stdout)
    return result.status


def _summary(result: Run, was_fixing: bool) -> str:
    findings = [located.finding for _, located in result.found]
    errors = sum(finding.blocks for finding in findings)
    summary = (
        f"{counted(result.adoptions, 'adoption')} in {counted(result.files, 'file')}: "
        f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}."
    )
    if result.skipped:
        summary += f" Skipped {len(result.skipped)}."
    if result.rewritten:
        return f"{summary} Rewrote {counted(result.rewritten, 'file')}."
    fixable = sum(bool(finding.correction or finding.remedy) for finding in findings)
    return f"{summary} --fix corrects {fixable}." if fixable and not was_fixing else summary
