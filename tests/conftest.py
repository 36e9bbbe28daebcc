import pytest
from coverage import Coverage
from hypothesis import HealthCheck, settings

from tools.harness.simulated import SimulatedWorld

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    """pytest-cov starts twice in a parallel worker, and `no_cover` would pause only the second."""
    if hasattr(config, "workerinput") and (first := Coverage.current()):
        first.stop()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Have two workers begin with the network's tests, which mostly wait, while the others use the cores."""
    waiting = [each for each in items if each.path.parent.name == "lan"]
    others = [each for each in items if each.path.parent.name != "lan"]
    half = len(waiting) // 2
    middle = len(items) // 2 - half
    items[:] = [*waiting[:half], *others[:middle], *waiting[half:], *others[middle:]]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own files, or any network but loopback."""
    monkeypatch.setenv("ONO99LAN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ONO99LAN_INTERFACE", "127.0.0.1")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    """Whatever this computer speaks."""
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def simulated(monkeypatch):
    world = SimulatedWorld(monkeypatch)
    yield world
    world.close()
