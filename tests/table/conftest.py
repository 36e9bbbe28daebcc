import pytest

from tests.support.world import World


@pytest.fixture
def world():
    return World(seed=1)
