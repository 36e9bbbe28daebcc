"""Serves the page with its recorded scenes and no laptop, to be measured in any browser."""

import shutil
import sys
from pathlib import Path

import msgspec

import ono99lan.ui.web
from ono99lan.text.language import for_a_page, language_codes, language_of
from ono99lan.ui.web.words import page_words

SIZES = ((320, 568), (568, 320), (390, 844), (844, 390), (768, 1024), (1920, 1080))
_PORT = 8099


def serve(scenes, host, folder):
    """Start a server in the namespace of that `host`, and return the stage's address."""
    shutil.copytree(Path(ono99lan.ui.web.__file__).with_name("page"), folder)
    shutil.copytree(Path(__file__).with_name("stage"), folder, dirs_exist_ok=True)
    page = (folder / "index.html").read_text("utf-8")
    (folder / "index.html").write_text(
        page.replace("<title>", '<script src="laptop.js"></script><title>'), "utf-8"
    )
    for code in language_codes():
        language = for_a_page(language_of(code))
        recording = {"words": page_words(language), "scenes": [each._asdict() for each in scenes]}
        (folder / f"{code}.json").write_bytes(msgspec.json.encode(recording, enc_hook=language.render))
    host.start(_PORT, folder, command=(sys.executable, "-c", _SERVER), json_flag=()).hear("serving")
    return f"http://127.0.0.1:{_PORT}/stage.html"


_SERVER = """
import functools, http.server, sys
class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_): pass
handler = functools.partial(Quiet, directory=sys.argv[2])
server = http.server.ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), handler)
print('{"event": "serving"}', flush=True)
server.serve_forever()
"""
