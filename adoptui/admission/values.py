"""Scalars whose type a file, a pipeline or a hint has left in doubt."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

TRUE_WORDS = frozenset({"y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE"})
FALSE_WORDS = frozenset({"n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE"})
NULL_WORDS = frozenset({"~", "null", "Null", "NULL"})

DECIMAL = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,4})?"
OTHER_BASE = r"[-+]?0([xX][0-9a-fA-F]+|[oO][0-7]+|[bB][01]+)"
HINTED = re.compile(rf"(?P<hint>[di])\(\s*(?P<hinted>{DECIMAL})\s*\)|(?P<plain>{DECIMAL})")
NUMERIC = re.compile(rf"{DECIMAL}|{OTHER_BASE}|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
DATE = re.compile(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([Tt ][0-9]{1,2}:[0-9:.]+(Z|[-+][0-9:]+)?)?")
INT64 = range(-(2**63), 2**63)
MAX_FLOAT = Decimal("1e308")


@dataclass(frozen=True)
class Unquoted:
    """A bare scalar that kubectl or kustomize would not keep as text. Its source text is the truth."""

    text: str

    def __str__(self) -> str:
        return self.text


class UnquotedKey(str):
    """A mapping's key that kubectl would turn into other text, as it turns `on` into "true"."""


def read_key(value: Any) -> str:
    is_kept = not isinstance(value, Unquoted) or re.fullmatch(r"true|false|0|-?[1-9][0-9]{0,17}", value.text)
    return str(value) if is_kept else UnquotedKey(value)


def read_plain(text: str) -> str | Unquoted | None:
    if not text:
        return None
    is_word = text in TRUE_WORDS or text in FALSE_WORDS or text in NULL_WORDS
    is_number = text[0] != "_" and NUMERIC.fullmatch(text.replace("_", ""))
    return Unquoted(text) if is_word or is_number or DATE.fullmatch(text) else text


def is_null(value: Any) -> bool:
    return value is None or (isinstance(value, Unquoted) and value.text in NULL_WORDS)


def text_of(value: Any) -> str | None:
    """A scalar as the text that it was written as. None for anything else."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e21:
        return str(int(value))
    return str(value) if isinstance(value, str | int | float | Unquoted) else None


def read_boolean(value: Any) -> bool | None:
    text = text_of(value) or ""
    if isinstance(value, str):
        return {"true": True, "false": False}.get(text.lower())
    return True if text in TRUE_WORDS else False if text in FALSE_WORDS else None


def read_number(value: Any, *, integer: bool) -> int | float:
    """Reads 70, "70", "70.0", d(70.0) and i(70) alike. Raises ValueError, saying what the value is not."""
    text = (text_of(value) or "").strip()
    if isinstance(value, Unquoted):
        text = text.replace("_", "")
        if re.fullmatch(OTHER_BASE, text) and len(text) < 70:
            text = str(int(text, 0))
    if not (written := HINTED.fullmatch(text)):
        raise ValueError("a number")
    number = Decimal(written["hinted"] or written["plain"])
    if number.copy_abs() > MAX_FLOAT or (integer and int(number) not in INT64):
        raise ValueError("a number small enough to store")
    if (integer or written["hint"] == "i") and number != int(number):
        raise ValueError("a whole number")
    return int(number) if integer else float(number)
