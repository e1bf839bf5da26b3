"""Checks, fixes or converts the adoptions in one text."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from adoptui.admission import Finding, apply_defaults, validate_new
from adoptui.admission.convert import convert, is_adopted_resource
from adoptui.admission.envelope import check_envelope, is_meant_as_adopted_resource, is_meant_as_adoption
from adoptui.admission.findings import Write, warning
from adoptui.admission.remedies import apply_remedy
from adoptui.admission.review import apply_corrections, unshared
from adoptui.admission.tree import Tree, text_at
from adoptui.manifests.linting.placeholders import has_bare_action, rests_on_a_placeholder
from adoptui.manifests.linting.skipping import may_hold_an_adoption
from adoptui.manifests.linting.wrappers import Template, programs_in, templates_in
from adoptui.manifests.reading import Node, read_objects
from adoptui.manifests.rewriting import rewrite
from adoptui.manifests.text import Unreadable

Address = tuple[str, str, str]

NAME = ("metadata", "name")
MAX_REMEDY_ROUNDS = 8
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
    unchecked: list[int] = field(default_factory=list)  # the lines of programs that may make adoptions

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
    """Defaults come after the remedies, or one would take the place of a setting that is only misspelt."""
    objects = read_objects(text)
    templates = _templates(objects)
    names = {_address(template.node.value) for template in templates}
    results = [_fixed(template, names) for template in templates]
    changed = {
        id(t.node): value for t, (value, _) in zip(templates, results, strict=True) if value != t.node.value
    }
    if not changed:
        return _checked(text, objects)
    fixed = rewrite(text, objects, [_with_changes(node, changed) for node in objects])
    if fixed is None:
        report = _checked(text, objects)
        first = next(template.node for template in templates if id(template.node) in changed)
        report.add(first, [warning("not_fixed", (), NOT_EDITABLE, BY_HAND)])
        return report
    objects = read_objects(fixed)
    report = _checked(fixed, objects)
    for template, (_, corrections) in zip(_templates(objects), results, strict=True):
        report.add(template.node, corrections)
    return report


def convert_all(text: str) -> Report:
    """An AdoptedResource that has an error is left as it is."""
    objects = read_objects(text)
    report, wanted = Report(text), [node.value for node in objects]
    sources = [(index, node) for index, node in enumerate(objects) if is_adopted_resource(node.value)]
    for node in objects:
        if is_meant_as_adopted_resource(node.value) and not is_adopted_resource(node.value):
            report.add(node, check_envelope(node.value))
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
    for template in _templates(objects):
        if is_meant_as_adoption(template.node.value):
            report.adoptions += 1
            report.add(template.node, _findings(template, template.node.value))
    programs = (step for node in objects for step in programs_in(node))
    report.unchecked = [step.start.line + 1 for step in programs if may_hold_an_adoption(str(step.value))]
    return report


def _templates(objects: list[Node]) -> list[Template]:
    return [template for node in objects for template in templates_in(node)]


def _findings(template: Template, obj: Tree) -> list[Finding]:
    obj = template.completed(obj)
    findings = list(check_envelope(obj))
    is_kind_told = any(finding.path == ("kind",) for finding in findings)
    findings += [f for f in validate_new(obj) if not (is_kind_told and f.code == "unknown_kind")]
    return [
        finding
        for finding in findings
        if not rests_on_a_placeholder(obj, finding)
        and not (finding.code == "missing_key" and template.may_gain(finding.path))
    ]


def _fixed(template: Template, names: set[Address]) -> tuple[Tree, list[Finding]]:
    """`names` are those that objects of this text have, and gains any that is given here."""
    if not is_meant_as_adoption(template.node.value) or has_bare_action(template.node.value):
        return template.node.value, []
    obj, done = unshared(template.node.value), []
    for _ in range(MAX_REMEDY_ROUNDS):  # one remedy can bring the next fault to light
        obj, corrections = apply_corrections(obj)
        findings = [f for f in _findings(template, obj) if not _takes_a_name(obj, f, names)]
        remedied = list(filter(None, (apply_remedy(obj, finding) for finding in findings)))
        done += corrections + remedied
        if not remedied:
            break
    names.add(_address(obj))
    if not any(finding.code == "unknown_key" for finding in check_envelope(obj)):  # a policy may be misplaced
        obj = apply_defaults(obj)[0]
    # A value beyond correction stays, as an error.
    return obj, [finding for finding in done if finding.code != "invalid_value"]


def _address(obj: Tree) -> Address:
    return text_at(obj, ("kind",)), text_at(obj, ("metadata", "namespace")), text_at(obj, NAME)


def _takes_a_name(obj: Tree, finding: Finding, names: set[Address]) -> bool:
    remedy = finding.remedy
    return finding.path == NAME and isinstance(remedy, Write) and (*_address(obj)[:2], remedy.value) in names


def _with_changes(node: Node, changed: dict[int, Tree]) -> Any:
    """The node's value, with the new value of each node below it that has one, by that node's id."""
    if id(node) in changed:
        return changed[id(node)]
    if node.items:
        return [_with_changes(item, changed) for item in node.items]
    entries = {key: child for key, (_, child) in node.entries.items() if key in node.value}
    below = {key: _with_changes(child, changed) for key, child in entries.items()}
    edited = {key: value for key, value in below.items() if value != entries[key].value}
    return node.value | edited if edited else node.value
