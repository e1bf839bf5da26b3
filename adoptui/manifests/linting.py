"""Checks, fixes or converts the adoptions in one text."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field

from adoptui.admission import Finding, apply_defaults, validate
from adoptui.admission.convert import convert, is_adopted_resource
from adoptui.admission.findings import warning
from adoptui.admission.review import is_adoption
from adoptui.manifests.reading import Node, read_objects
from adoptui.manifests.rewriting import rewrite
from adoptui.manifests.text import Unreadable

NOT_EDITABLE = "An anchor, alias or merge key shares a value that has to change, so nothing was rewritten."
BY_HAND = "Write the shared value out where it is used, and run this again."


@dataclass(frozen=True)
class Located:
    line: int
    finding: Finding

    @classmethod
    def of(cls, error: Unreadable) -> "Located":
        return cls(error.line, Finding(error.code, (), error.message, error.fix))


@dataclass
class Report:
    text: str  # as it now reads
    adoptions: int = 0
    findings: list[Located] = field(default_factory=list)

    def add(self, node: Node, findings: Iterable[Finding]) -> None:
        # A fault behind an alias is found at each use, and is told once.
        located = (Located(node.line_of(finding.path), finding) for finding in findings)
        distinct = {(found.line, found.finding.path[-1:], found.finding.message): found for found in located}
        for found in distinct.values():
            insort(self.findings, found, key=lambda other: other.line)


def lint(text: str) -> Report:
    """Raises Unreadable, as do the others."""
    return _checked(text, read_objects(text))


def fix(text: str) -> Report:
    objects = read_objects(text)
    defaulted = [apply_defaults(node.value) for node in objects]
    fixed = rewrite(text, objects, [value for value, _ in defaulted])
    if fixed is None:
        report = _checked(text, objects)
        first = next(node for node, (value, _) in zip(objects, defaulted, strict=True) if value != node.value)
        report.add(first, [warning("not_fixed", (), NOT_EDITABLE, BY_HAND)])
        return report
    if fixed != text:
        objects = read_objects(fixed)
    report = _checked(fixed, objects)
    for node, (_, corrections) in zip(objects, defaulted, strict=True):
        # A value beyond correction is already there, as an error.
        report.add(node, [done for done in corrections if done.code != "invalid_value"])
    return report


def convert_all(text: str) -> Report:
    """An AdoptedResource that has an error is left as it is."""
    objects = read_objects(text)
    report, wanted = Report(text), [node.value for node in objects]
    sources = [(index, node) for index, node in enumerate(objects) if is_adopted_resource(node.value)]
    for index, node in sources:
        converted, findings = convert(node.value)
        wanted[index] = converted or node.value
        report.adoptions += converted is not None
        report.add(node, findings)
    if (converted_text := rewrite(text, objects, wanted, whole=True)) is None:
        report.adoptions = 0
        report.add(sources[0][1], [Finding("not_fixed", (), NOT_EDITABLE, BY_HAND)])
    else:
        report.text = converted_text
    return report


def _checked(text: str, objects: list[Node]) -> Report:
    report = Report(text)
    for node in objects:
        if is_adoption(node.value):
            report.adoptions += 1
            report.add(node, validate(node.value))
    return report
