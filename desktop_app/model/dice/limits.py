"""How large a roll may be, and the meter that keeps a heavy one from hanging."""

from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint

MAX_LENGTH = 1_000
MAX_NESTING = 30
MAX_DICE = 2_000
MAX_SIDES = 10_000
MAX_DEPTH = 100
MAX_VALUES = 100_000
MAX_SWEEP = 200
MAX_JOINT_CASES = 2_000_000

# Costs are in estimated seconds, counted from sizes and never from a clock, so that the same text is accepted or
# refused on every machine.
MAX_PLANNING = 0.5
MAX_WORK = 12.0
MAX_BITS = 7e8  # All the weights of one step: about 90 MB.

TOO_MUCH_MEMORY = "the exact answer would take too much memory. Try fewer dice or sides."


class TooBig(InputError):
    def __init__(self, why: str = "the exact answer would take too much time. Try fewer dice or sides.") -> None:
        super().__init__(f"This is too big: {why}")


class Meter:
    """Counts estimated seconds, and refuses the input when they run out."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds

    def spend(self, seconds: float) -> None:
        self.left -= seconds
        if self.left < 0:
            raise TooBig
        checkpoint()

    def foresee(self, seconds: float) -> None:
        """Refuse now what would run out later."""
        if seconds > self.left:
            raise TooBig
