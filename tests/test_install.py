import os
import runpy
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from ono99lan.text.language import _, language_codes, language_of
from tools.harness.needs import need_programs
from tools.harness.program import Program, run

ROOT = Path(__file__).parents[1]
PLAY = ("solo", "--auto", "expert", "--once", "--pace", 0, "--match", "single")


def uv(*arguments, **more):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True, **more)


@pytest.fixture
def copy(tmp_path):
    """The project as it is downloaded."""
    folder = tmp_path / "Łukasz"
    for name in ("ono99lan", "tools"):
        shutil.copytree(
            ROOT / name,
            folder / name,
            ignore=shutil.ignore_patterns("__pycache__", "node-client", "page-check"),
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_installed_outside_the_checkout_it_plays(copy, tmp_path, source):
    if source == "wheel":
        uv("build", "--wheel", cwd=copy)
        [wanted] = (copy / "dist").glob("*.whl")
    else:
        need_programs("git")
        for git in ("init -q", "add .", "-c user.name=t -c user.email=t@example.org commit -qm t"):
            subprocess.run(["git", *git.split()], cwd=copy, check=True)
        wanted = f"git+{copy.as_uri()}"
    uv("venv", "--python", sys.executable, tmp_path / "env")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    uv("pip", "install", "--python", tmp_path / "env", wanted)
    for command in ([programs / "ono99lan"], [programs / "python", "-m", "ono99lan"]):
        assert "the match!" in run(*PLAY, command=command, cwd=tmp_path).stdout
    for code in language_codes():
        heading = language_of(code).render(_("The cards"))
        assert heading in run("rules", "--language", code, command=command, cwd=tmp_path).stdout
    host = Program("host", "--phones", "--port", 0, command=[programs / "ono99lan"], cwd=tmp_path)
    try:
        server = HTTPConnection(urlsplit(host.hear("phones")["url"]).netloc)
        for path in (ROOT / "ono99lan" / "ui" / "web" / "page").iterdir():
            server.request("GET", f"/{path.name.removesuffix('index.html')}")
            assert server.getresponse().read() == path.read_bytes()
    finally:
        host.kill()


@pytest.mark.slow
def test_play_sets_itself_up_and_passes_its_arguments_on(copy):
    # Compiling every library is much of the time, and shows nothing.
    env = os.environ | {"PIP_COMPILE": "0"}
    played = run(*PLAY, command=[sys.executable, copy / "tools" / "play.py"], env=env, timeout=240)
    assert "the match!" in played.stdout and (copy / ".venv").is_dir()
    assert [each.read_bytes().isascii() for each in (copy / ".venv").glob("[Ll]ib/**/*ono99lan*.pth")] == [
        True
    ]


@pytest.mark.parametrize("tool", ["play", "check"])
def test_an_old_python_gets_a_sentence(tool):
    pretend = (
        f"import sys, runpy; sys.version_info = (3, 9, 0); runpy.run_path('{tool}.py', run_name='__main__')"
    )
    ran = run("-c", pretend, command=[sys.executable], cwd=ROOT / "tools")
    assert ran.returncode == 1 and ran.stderr.startswith(
        "ono99lan needs Python 3.11 or later, and this is Python 3.9"
    )


def test_the_environment_finds_a_project_under_any_name_in_any_code_page(tmp_path):
    root = tmp_path / "Łukasz"
    link = root / ".venv" / "Lib" / "site-packages" / "_editable_impl_ono99lan.pth"
    link.parent.mkdir(parents=True)
    link.write_bytes(str(root).encode())
    runpy.run_path(ROOT / "tools" / "environment.py")["link_by_relative_path"](str(root / ".venv"), root)
    assert (link.parent / link.read_text("cp1252").strip()).resolve() == root.resolve()
