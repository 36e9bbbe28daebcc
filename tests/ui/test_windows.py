"""Where Windows differs, with its answers faked."""

import ctypes
import os
import socket
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from ono99lan.net import stream
from ono99lan.store import folders
from ono99lan.ui import signals, terminal
from ono99lan.ui.screen.toolkit import app
from tools.harness.program import run
from tools.harness.simulated import Screen, hosting

WINDOWS = SimpleNamespace(platform="win32")


def test_a_closed_window_waits_for_the_goodbyes(monkeypatch):
    handlers, stopped = [], threading.Event()
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.append(handler))
    monkeypatch.setattr(signals, "sys", WINDOWS)
    monkeypatch.setattr(signals, "_GOODBYE_SECONDS", 60)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    with signals.outliving_the_window(stopped.set):
        assert not handlers[0](0) and not stopped.is_set(), "Ctrl-C is left to Python"
        closing = threading.Thread(target=handlers[0], args=[2])
        closing.start()
        assert stopped.wait(30)
        closing.join(0.1)
        assert closing.is_alive()
    closing.join(30)
    assert not closing.is_alive()


def test_folders_are_made_with_no_mode_of_their_own(monkeypatch, home):
    modes = []
    monkeypatch.setattr(folders, "sys", WINDOWS)
    monkeypatch.setattr(Path, "mkdir", lambda _, mode=0o777, **__: modes.append(mode))
    folders.make_private(home / "journals")
    assert modes == [0o777, 0o777]


def test_a_window_of_80_columns_is_enough_though_it_is_said_to_have_79(simulated, monkeypatch):
    monkeypatch.setattr(app, "_HIDDEN_COLUMNS", 1)
    monkeypatch.setattr(Screen, "columns", 79)
    ann, _ = hosting(simulated, "Bo", start=False)
    ann.click("Invite phones")
    ann.see("with its camera")
    ann.press("esc", "s")
    ann.see(r"\[4\][^$]*Esc Menu")
    ann.columns = 78
    ann.see("too small, at 79 by 24")


def test_a_pipe_gets_utf8_whatever_the_code_page():
    played = run("solo", "--plain", "--name", "Łukasz", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "as Łukasz" in played.stdout


@pytest.mark.parametrize(
    ("code_page", "env", "is_ascii"), [(437, {}, False), (936, {}, True), (936, {"WT_SESSION": "1"}, False)]
)
def test_a_chinese_console_is_drawn_in_ascii(monkeypatch, code_page, env, is_ascii):
    kernel32 = SimpleNamespace(GetConsoleOutputCP=lambda: code_page)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(
        terminal, "sys", SimpleNamespace(platform="win32", stdout=SimpleNamespace(encoding="utf-8"))
    )
    monkeypatch.setattr(terminal, "os", SimpleNamespace(environ=env))
    assert terminal.needs_ascii() == is_ascii


def test_a_listener_has_neither_option_for_reusing_its_port(monkeypatch):
    monkeypatch.setattr(stream, "sys", WINDOWS)
    monkeypatch.setattr(socket.socket, "setsockopt", lambda *option: pytest.fail(f"it set {option}"))
    with stream.bind("127.0.0.1", 0) as listener:
        assert listener.getsockname()[1]
