"""What a page is sent has exactly the types that `page/types.js` declares."""

import json
import subprocess
from pathlib import Path

import msgspec

from ono99lan.model import commands as c
from ono99lan.text.language import ENGLISH
from ono99lan.ui.web.table_state import people_state, question_state
from ono99lan.ui.web.words import page_words
from tests.web.test_states import state_of, table, take_a_step
from tools.harness.needs import need
from tools.harness.words import english

ROOT = Path(__file__).parents[2]
TSC = ROOT / "tools" / "page-check" / "node_modules" / ".bin" / "tsc"


def mistakes(folder, values):
    """Give what the type checker says of each value, written out under its type."""
    (folder / "types.js").write_bytes((ROOT / "ono99lan" / "ui" / "web" / "page" / "types.js").read_bytes())
    lines = [
        f'/** @type {{import("./types.js").{kind}}} */ export const value{number} = {json.dumps(value)};'
        for number, (kind, value) in enumerate(values)
    ]
    (folder / "sent.js").write_text("\n".join(lines))
    flags = ["--allowJs", "--checkJs", "--strict", "--noEmit", "--module", "es2022"]
    return subprocess.run([TSC, *flags, "sent.js"], cwd=folder, capture_output=True, text=True).stdout


def test_every_kind_of_state(simulated, tmp_path):
    need(TSC.exists(), "the type checker of the page is not installed")
    ann, page = table(simulated, tokens=0)
    phone, states = page[0], {"lobby": state_of(page)}
    ann.do(c.StartMatch())
    ann.do(c.SendChat("Hi!"))
    for _ in range(2000):
        state = state_of(page)
        states[state["phase"], state["tone"], bool(state["review"])] = state
        if state["review"]:
            break
        take_a_step(simulated, page)
    sent = [("Table", each | {"laptops": []}) for each in states.values()]
    sent += [("Person", each) for each in people_state(phone.seat)]
    sent += [("Question", question_state(phone.do(c.Quit()))), ("Wording", page_words(ENGLISH))]
    sent = msgspec.json.decode(msgspec.json.encode(sent, enc_hook=english))
    assert len(states) >= 4 and state["review"] and mistakes(tmp_path, sent) == ""
    wrong = mistakes(tmp_path, [("Table", sent[0][1] | {"spare": 1}), ("Table", sent[0][1] | {"total": "0"})])
    assert "sent.js(1," in wrong and "sent.js(2," in wrong
