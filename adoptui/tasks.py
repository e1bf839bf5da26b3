"""In a checkout, makes the top-level `tasks/` folder importable as `adoptui.tasks`, its name in the wheel."""

from pathlib import Path

__path__ = [str(Path(__file__).resolve().parents[1] / "tasks")]
