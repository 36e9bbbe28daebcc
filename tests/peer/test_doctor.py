import sys

import pytest

from ono99lan.peer.doctor import wsl
from ono99lan.text.doctor import firewall_steps
from tools.harness.words import english


def test_wsl_is_known_by_its_kernel():
    assert not wsl("5.15.153.1-microsoft-standard-WSL2").fine
    assert wsl("6.8.0-generic").fine


def test_linux_has_its_own_steps():
    assert "ufw allow 29999/tcp" in english(firewall_steps("linux"))


def test_windows_steps_name_the_program_that_listens_and_the_rules_that_block_it(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "_base_executable", str(tmp_path / "uv" / "python.exe"))
    steps = english(firewall_steps("win32"))
    assert steps.endswith(str(tmp_path.resolve() / "uv" / "python.exe"))
    assert "rule that blocks" in steps and "administrator" in steps


@pytest.mark.parametrize(("terminal", "is_listed"), [("Apple_Terminal", False), ("iTerm.app", True)])
def test_only_other_terminals_than_apples_need_permission(monkeypatch, terminal, is_listed):
    monkeypatch.setenv("TERM_PROGRAM", terminal)
    assert ("Local Network" in english(firewall_steps("darwin"))) == is_listed
