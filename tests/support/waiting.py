import time

PATIENCE_SECONDS = 60
SHORTEST_PAUSE, LONGEST_PAUSE = 0.05, 0.5


def eventually(probe, what, *, seconds=PATIENCE_SECONDS):
    """The first truthy result of `probe`. `what` may be a function, called only on failure."""
    started = time.monotonic()
    while not (result := probe()):
        waited = time.monotonic() - started
        assert waited < seconds, f"Gave up waiting for {what() if callable(what) else what}"
        # Ever less often, since asking takes the processor from whatever is awaited.
        time.sleep(min(SHORTEST_PAUSE + waited / 10, LONGEST_PAUSE))
    return result
