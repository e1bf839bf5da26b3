"""Progress as stacked columns, one for each day."""

from dataclasses import dataclass
from datetime import timedelta

from adoptui.stacks.history import Day

WIDTH, HEIGHT = 1000, 100  # of the viewBox, which the page stretches
FEWEST_DAYS = 14
GAP = 0.16  # of a column's width
LAYERS = (("managed", "accent"), ("observed", "info"), ("left", "neutral"))  # from the bottom


@dataclass(frozen=True)
class Layer:
    name: str
    tone: str
    count: int  # today's
    path: str


@dataclass(frozen=True)
class Plot:
    days: list[Day]

    @property
    def today(self) -> Day:
        return self.days[-1]

    @property
    def top(self) -> int:
        return max(day.total for day in self.days)

    @property
    def percent(self) -> int:
        return 100 * (self.today.total - self.today.left) // self.today.total if self.today.total else 0

    @property
    def changes(self) -> list[Day]:
        """For the table, newest first: today, and the days on which a count changed."""
        pairs = zip(self.days[:-1], [Day(self.days[0].date), *self.days], strict=False)
        return [self.today, *reversed([day for day, before in pairs if day[1:] != before[1:]])]

    @property
    def layers(self) -> list[Layer]:
        column, scale = WIDTH / len(self.days), HEIGHT / (self.top or 1)
        layers, floors = [], [0] * len(self.days)
        for name, tone in LAYERS:
            boxes = []
            for at, day in enumerate(self.days):
                if count := getattr(day, name):
                    corner = f"{(at + GAP / 2) * column:.1f} {HEIGHT - floors[at] * scale:.2f}"
                    height = count * scale
                    boxes.append(f"M{corner}v-{height:.2f}h{column * (1 - GAP):.1f}v{height:.2f}z")
                    floors[at] += count
            layers.append(Layer(name, tone, getattr(self.today, name), "".join(boxes)))
        return layers


def plot_of(days: list[Day]) -> Plot:
    """A short history gets empty days before it, or its columns would be as wide as the page."""
    missing = range(FEWEST_DAYS - len(days), 0, -1)
    return Plot([*(Day(days[0].date - timedelta(back)) for back in missing), *days])
