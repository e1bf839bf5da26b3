import time

PATIENCE_SECONDS = 60


def eventually(probe, what, *, seconds=PATIENCE_SECONDS):
    """The first truthy result of `probe`. `what` may be a function, called only on failure."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.05)
    return result
