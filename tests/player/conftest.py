import pytest


@pytest.fixture
def world(simulated):
    return simulated
