"""From an uploaded file to the plan of a batch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import IO

from adoptui.batches.selection import Selection
from adoptui.batches.services import BatchPlan, Skipped
from adoptui.imports.matching import Match, match_entries
from adoptui.imports.readers import MAX_FILE_BYTES, read_entries


def match_file(file: IO[bytes], default_account: str = "") -> list[Match]:
    """Raises Refused."""
    return match_entries(read_entries(file.read(MAX_FILE_BYTES + 1)), default_account)


def selection_of(matches: Sequence[Match], file_name: str) -> Selection:
    rows = {match.resource: match.row for match in matches if match.resource and not match.errors}
    skipped = [Skipped(m.errors, m.resource, m.row, name=m.stated) for m in matches if m.errors]
    warnings = [warning for match in matches if not match.errors for warning in match.warnings]
    return Selection(
        list(rows), skipped=skipped, source=f"the file {file_name}", rows=rows, warnings=warnings
    )


def judged(matches: Sequence[Match], plan: BatchPlan) -> list[Match]:
    """Each row with what the plan found about its resource."""
    errors = {(entry.row, entry.resource): list(entry.errors) for entry in plan.skipped}
    warnings = {(item.row, item.resource.pk): item.plan.warnings for item in plan.items}
    return [
        replace(
            match,
            errors=match.errors or errors.get((match.row, match.resource), []),
            warnings=match.warnings + warnings.get((match.row, match.resource or 0), []),
        )
        for match in matches
    ]
