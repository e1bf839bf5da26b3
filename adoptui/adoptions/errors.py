"""How a step of a job ends early."""

from adoptui.mechanisms import Diagnosis


class Superseded(Exception):
    """A person changed the adoption while the step ran, and that change made it due again."""


class Stopped(Exception):
    """The step cannot succeed without a person."""

    def __init__(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis
