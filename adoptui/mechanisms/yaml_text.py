"""YAML in which every string is still that string after kustomize and kubectl."""

import re
from typing import Any

import yaml

PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9._/-]*")
KEYWORDS = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})
NEVER_FOLD = 2**30


def needs_quotes(text: str) -> bool:
    """YAML 1.1 and 1.2 readers disagree on what looks like a number, so only plain words go bare."""
    return not PLAIN.fullmatch(text) or text.lower() in KEYWORDS


class Block(str):
    """A text that is shown line by line."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    style = None
    if needs_quotes(text):
        # Single quotes keep the JSON in adoption-fields readable.
        style = "'" if '"' in text and text.isprintable() else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


def _represent_block(dumper: _Dumper, text: Block) -> yaml.ScalarNode:
    style = "|" if text.replace("\n", "").isprintable() else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", str(text), style=style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(Block, _represent_block)


def to_yaml(*documents: Any) -> str:
    return yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=NEVER_FOLD)
