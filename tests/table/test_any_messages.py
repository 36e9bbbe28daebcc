import pytest

from tests.support.fuzz import run_fuzz


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_no_sequence_of_messages_breaks_a_host_or_a_guest(start):
    assert [failure for failure in map(run_fuzz, range(start, start + 50)) if failure] == []
