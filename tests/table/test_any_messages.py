import pytest

from tests.support.fuzz import run_fuzz


# The last is a host that leaves its successor a counter at the very end of its range.
@pytest.mark.parametrize(
    "seeds", [*(range(start, start + 40) for start in range(0, 120, 40)), [1466]], ids=str
)
def test_no_sequence_of_messages_breaks_a_host_or_a_guest(seeds):
    assert [failure for failure in map(run_fuzz, seeds) if failure] == []
