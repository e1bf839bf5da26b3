"""The sandbox's one error."""


class SandboxError(Exception):
    """A part of the sandbox could not start, or would not be safe to start. The message says why."""
