"""What `bench.py` measures. Each measure takes a LAN of namespaces, and yields figures."""

import sys
from pathlib import Path
from typing import NamedTuple

BARE = (sys.executable, str(Path(__file__).with_name("bare.py")))


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    most: float | None = None
    beside: str = ""

    @property
    def missed(self):
        return self.most is not None and self.value > self.most

    def __str__(self):
        target = "" if self.most is None else f"{'MISSED' if self.missed else 'within'} {self.most:g}"
        value = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:.3g}"
        return f"{self.what:52}{value:>8} {self.unit:8}{target:11}{self.beside}"
