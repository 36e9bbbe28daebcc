import pytest

from tools.harness.program import Program
from tools.harness.terminal import Terminal


@pytest.fixture
def start(home):
    """Starts the game in a terminal, or with `json` as another player."""
    started = []

    def start(*arguments, json=False, **more):
        started.append((Program if json else Terminal)(*arguments, **more))
        return started[-1]

    yield start
    for each in started:
        each.kill()
    assert not (home / "faults.log").exists(), (home / "faults.log").read_text()


@pytest.fixture
def solo(start):
    def solo(*flags, seed=1, **more):
        terminal = start("solo", "--name", "Ann", "--pace", 0, "--seed", seed, *flags, **more)
        terminal.see("to deal")
        terminal.press("enter")
        terminal.see("YOUR TURN")
        return terminal

    return solo
