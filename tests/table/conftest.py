import pytest

from tools.harness.world import World


@pytest.fixture
def world():
    return World(seed=1)
