"""What the commands that drive a server share: their options, their errors and their exit codes."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from uuid import UUID

from adoptui.client.polling import Poller
from adoptui.client.scope import Scope
from adoptui.client.server import CouldNotAsk, Json, Server
from adoptui.client.terminal import Terminal
from adoptui.client.waiting import wait
from adoptui.core.problems import Problem, Refused

AS_WANTED, NOT_AS_WANTED, COULD_NOT_ASK, INTERRUPTED = 0, 1, 2, 130
DEFAULT_TIMEOUT_SECONDS = 3600
EPILOG = (
    "ADOPTUI_URL and ADOPTUI_TOKEN name the server and sign in. "
    "Exits with 0 if all is as wanted, with 1 if not, and with 2 if the server could not be asked."
)


@dataclass(frozen=True)
class Context:
    options: Namespace
    server: Server
    terminal: Terminal

    @property
    def scope(self) -> Scope:
        return Scope(self.server, self.options.batch, getattr(self.options, "cluster", None))

    def poller(self) -> Poller:
        return Poller(self.terminal, self.options.timeout)

    def finish(self, document: Json, *, as_wanted: bool = True, errors: Sequence[Problem] = ()) -> int:
        _report(self.terminal, document, errors)
        return AS_WANTED if as_wanted and not errors else NOT_AS_WANTED

    def finish_with_batch(self, batch: Json, **more: Json) -> int:
        """For a batch that has just been given work."""
        scope = Scope(self.server, batch["id"])
        if not self.options.wait:
            self.terminal.say(f"Follow it with: adoptui wait --batch {batch['id']}")
            return self.finish({**batch, **more})
        waited = wait(scope, self.terminal, self.poller())
        return self.finish({**scope.read(), **more, "wait": waited}, as_wanted=waited["outcome"] == "done")


def remote_command(command: Callable[[Context], int]) -> Callable[[Namespace], int]:
    @wraps(command)
    def run(options: Namespace) -> int:
        terminal = Terminal(as_json=options.format == "json")
        try:
            return command(Context(options, Server.from_environment(), terminal))
        except (Refused, CouldNotAsk) as failure:
            _report(terminal, {}, failure.errors)
            return NOT_AS_WANTED if isinstance(failure, Refused) else COULD_NOT_ASK
        except KeyboardInterrupt:
            terminal.note("Interrupted. The server carries on with whatever it was asked to do.")
            return INTERRUPTED

    return run


def _report(terminal: Terminal, document: Json, errors: Sequence[Problem]) -> None:
    for error in errors:
        terminal.note(": ".join(filter(None, ["adoptui", error.field, error.message])), "red")
    terminal.result({**document, "errors": [error.as_dict() for error in errors]})


def add_format(parser: ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument("--format", choices=["text", "json"], default="text")


def add_timeout(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT_SECONDS,
        metavar="TIME",
        help="how long to wait, such as 90, 90s, 15m or 2h; default: 1h",
    )


def add_scope(parser: ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("--batch", type=batch_id, metavar="ID")
    either.add_argument("--cluster", type=name, metavar="NAME")


def add_allow_skips(parser: ArgumentParser) -> None:
    parser.add_argument("--allow-skips", action="store_true", help="accept that some resources are refused")


def add_going_ahead(parser: ArgumentParser) -> None:
    add_allow_skips(parser)
    parser.add_argument("--digest", help="go ahead only if the plan is still the one with this digest")
    parser.add_argument("--wait", action="store_true", help="then do as `adoptui wait` does")
    add_timeout(parser)


def batch_id(text: str) -> str:
    try:
        return str(UUID(text.strip()))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is no batch's id. Give the one that `adopt` printed.") from None


def name(text: str) -> str:
    """An unset variable in a script must not widen a command to everything."""
    if not text.strip(". "):
        raise ArgumentTypeError("It is empty. Give a value, or leave the option out.")
    return text


def _seconds(text: str) -> float:
    units = {"s": 1, "m": 60, "h": 3600}
    try:
        seconds = float(text[:-1]) * units[text[-1]] if text[-1:] in units else float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise ArgumentTypeError(f"{text!r} is no length of time. Write it like 90, 90s, 15m or 2h.")
    return seconds
