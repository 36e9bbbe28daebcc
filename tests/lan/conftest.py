import pytest

from tools.harness.browser import AXE, Browser
from tools.harness.lan import Lan
from tools.harness.needs import need, need_linux, need_programs


@pytest.fixture
def lan(tmp_path):
    need_linux("network namespaces")
    need_programs("unshare", "nsenter", "ip", "nft")
    try:
        lan = Lan(tmp_path)
    except OSError as error:
        need(False, str(error))
    yield lan
    lan.close()
    assert [path.read_text() for path in tmp_path.glob("*/faults.log")] == []


@pytest.fixture
def browser(lan):
    need_programs("chromium")
    need(AXE.exists(), "axe-core is not installed: tools/check.py does that, with npm")
    browser = Browser(lan)
    yield browser
    browser.close()
    assert [error for phone in browser.phones for error in phone.errors] == []
