import subprocess
import sys

import pytest

from ono99lan.errors import UserError
from ono99lan.net.tls import listener_context


def test_a_laptop_that_listens_and_signs_never_loads_the_certificates_library():
    program = (
        "import sys; from ono99lan.net.tls import listener_context; from ono99lan.table.keys import Keys\n"
        "listener_context(); Keys(bytes(32), bytes(16)).sign('entry', b'')\n"
        "print('cryptography' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_an_installation_that_was_removed_while_the_game_ran_gets_a_sentence(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    with pytest.raises(UserError) as raised:
        listener_context.__wrapped__()
    assert raised.value.code == "no_certificate"
