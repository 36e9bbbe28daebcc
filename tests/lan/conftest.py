import pytest

from tests.support.lan import Lan
from tests.support.needs import need, need_programs


@pytest.fixture
def lan(tmp_path):
    need_programs("unshare", "nsenter", "ip", "nft")
    try:
        lan = Lan(tmp_path)
    except OSError as error:
        need(False, str(error))
    yield lan
    lan.close()
    assert [path.read_text() for path in tmp_path.glob("*/faults.log")] == []
