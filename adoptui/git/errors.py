"""What can go wrong between adoptui and a team's repository."""


class GitError(Exception):
    """A failure of Git or of the forge, with a stable code and what to do about it.

    ``retry_after`` is how many seconds the forge asked us to wait, if it said.
    """

    def __init__(self, code: str, message: str, fix: str = "", retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.fix = fix
        self.retry_after = retry_after
