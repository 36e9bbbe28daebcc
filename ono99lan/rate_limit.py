"""A token bucket: it allows a burst, and then a steady rate."""


class RateLimit:
    def __init__(self, burst: float, per_second: float, now: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._level, self._then = burst, now

    def level(self, now: float) -> float:
        self._level += max(min((now - self._then) * self._per_second, self._burst - self._level), 0)
        self._then = now
        return self._level

    def take(self, now: float, cost: float = 1) -> bool:
        if self.level(now) < cost:
            return False
        self._level -= cost
        return True

    def give(self, amount: float, beyond_burst: bool = False) -> None:
        level = self._level + amount
        self._level = level if beyond_burst else max(min(level, self._burst), self._level)
