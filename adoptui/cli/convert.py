"""Rewrite each AdoptedResource as its kind's own CR, adopted by annotation. Exits as lint does."""

import sys
from argparse import ArgumentParser, Namespace

from adoptui.cli.manifest_files import Run, add_paths_argument, print_text
from adoptui.core.problems import counted
from adoptui.manifests import linting


def add_arguments(parser: ArgumentParser) -> None:
    add_paths_argument(parser)
    parser.add_argument("--write", action="store_true", help="change the files, instead of printing them")


def run(options: Namespace) -> int:
    result = Run(linting.convert_all, write_back=options.write)
    result.over(options.paths)
    start = "---\n" if len(result.texts) > 1 else ""  # or kubectl would take a leading { for a JSON stream
    print_text("".join(start + text.removesuffix("\n") + "\n" for text in result.texts), sys.stdout)
    summary = f"Converted {counted(result.adoptions, 'AdoptedResource')}."
    print_text("\n".join([*result.as_lines(), summary, ""]), sys.stderr)
    return result.status
