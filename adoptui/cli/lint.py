"""Check adoption manifests offline. Exits with 1 on errors, and with 2 on unreadable input."""

import sys
from argparse import ArgumentParser, Namespace

from adoptui.cli.manifest_files import STDIN, Run, add_paths_argument, print_text
from adoptui.core.problems import counted
from adoptui.manifests import linting


def add_arguments(parser: ArgumentParser) -> None:
    add_paths_argument(parser)
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument(
        "--fix", action="store_true", help="apply the defaults in place; - goes to standard output"
    )


def run(options: Namespace) -> int:
    result = Run(linting.fix if options.fix else linting.lint, write_back=True)
    result.over(options.paths)
    is_filter = options.fix and STDIN in (options.paths or [STDIN])
    if is_filter:
        print_text("".join(result.texts), sys.stdout)
    lines = (
        [result.as_json()]
        if options.format == "json"
        else [*result.as_lines(), _summary(result, options.fix)]
    )
    print_text("\n".join([*lines, ""]), sys.stderr if is_filter else sys.stdout)
    return result.status


def _summary(result: Run, was_fixing: bool) -> str:
    findings = [located.finding for _, located in result.found]
    errors = sum(finding.blocks for finding in findings)
    summary = (
        f"{counted(result.adoptions, 'adoption')} in {counted(result.files, 'file')}: "
        f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}."
    )
    if result.rewritten:
        return f"{summary} Rewrote {counted(result.rewritten, 'file')}."
    fixable = sum(finding.correction is not None for finding in findings)
    return f"{summary} --fix corrects {fixable}." if fixable and not was_fixing else summary
