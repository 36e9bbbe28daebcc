"""Each command's spec reaches every front end that it is meant for, and no front end has to know it."""

import re
from typing import get_args

import msgspec
import pytest
from msgspec import Struct

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.laptop.phone import JoinRequest
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import Confirmed, InvitePhones, SeatCommand
from ono99lan.player.offers.help import help_text
from ono99lan.player.offers.specs import SPECS, read_command
from ono99lan.player.seat.seat import Seat
from ono99lan.text.language import ENGLISH
from ono99lan.text.typed_words import TypedLine
from ono99lan.ui import flags
from ono99lan.ui.lines.table_verbs import TABLE_VERBS
from ono99lan.ui.web.phone_state import phone_state
from ono99lan.ui.web.requests import Command
from ono99lan.ui.web.table_state import people_state
from tests.support.seats import join
from tools.harness.simulated import hosting
from tools.harness.words import english

LABEL = "Here it is"
BO = c.Person("Bo")
ARGUMENTS = {
    "person": BO, "move": "7", "text": "Hi", "name": "Bo", "muted": True, "on": True, "choice": "en",
    "seat": 0, "is_granted": True, "change": Choices(), "choices": Choices(), "claimant": bytes(32),
    "key": bytes(32), "turn": (1, 1, 1, ("7",)),
}  # fmt: skip
# The keys that lead from the table to each place.
WAY_TO = {
    "menu": ["esc"],
    "settings": ["esc"],
    "new_game": ["esc", "n"],
    "people": ["p"],
    "person": ["p", "enter"],
}
each_spec = pytest.mark.parametrize("spec", SPECS.values(), ids=lambda spec: spec.id)


def example(kind):
    return kind(*(ARGUMENTS[each.name] for each in msgspec.structs.fields(kind) if each.required))


def offer_only(monkeypatch, spec, place):
    """Offer this command at once, whatever the table's state, and no other."""
    offer = spec.offer(example(spec.kind), label=LABEL, keys="Z", place=place)
    for each in SPECS.values():
        for method in ("offers", "offers_about"):
            is_on = each is spec and (method == "offers_about") == (place == "person")
            monkeypatch.setattr(each, method, lambda *_, is_on=is_on: [offer] if is_on else [])
    monkeypatch.setattr("ono99lan.player.offers.situation.Situation.may_order", lambda *_: True)
    given = []
    monkeypatch.setattr(Seat, "do", lambda _, command: given.append(command))
    return offer.command, given


def test_every_command_that_a_player_gives_has_a_spec():
    commands = {each for each in get_args(SeatCommand) if issubclass(each, Struct)}
    # The rules are set through the options.
    assert commands - set(SPECS) == {c.SetRules}


@each_spec
def test_the_screen_shows_it_at_its_place_and_gives_it(simulated, monkeypatch, spec):
    ann, _ = hosting(simulated, "Bo")
    # A card is drawn as a card, and not by its label.
    place = "button" if spec.place == "hand" else spec.place
    with monkeypatch.context() as patch:
        command, given = offer_only(patch, spec, place)
        ann.navigator._seat.feed.announce("So the presentation is made again.")
        ann.press(*WAY_TO.get(place, []))
        ann.click(LABEL)
        assert given == [command]


@each_spec
def test_a_phone_shows_and_gives_it_only_if_it_is_for_phones(simulated, monkeypatch, spec):
    ann = simulated.sit(simulated.menu("Ann").host())
    ann.do(InvitePhones())
    simulated.run(0.1)
    phone = ann.phones.admit(bytes(32), ann.phones.link.invitation, JoinRequest("Bo"))
    simulated.run(0.1)
    with monkeypatch.context() as patch:
        command, _ = offer_only(patch, spec, "button" if spec.place == "hand" else spec.place)
        phone.seat.feed.announce("So the presentation is made again.")
        shown = phone_state(phone, ann), people_state(phone.seat)[0]
    state, person = msgspec.json.decode(msgspec.json.encode(shown, enc_hook=english))
    offers = [*state["buttons"], *state["menu"], *state["settings"], *person["buttons"]]
    assert [each["label"] for each in offers] == ([LABEL] if spec.is_for_phones else [])
    sent = {"secret": "00" * 32, "do": spec.id, "arguments": msgspec.to_builtins(command), "sure": True}
    if spec.is_for_phones:
        assert msgspec.convert(sent | offers[0]["command"], Command).read() == command
        assert msgspec.convert(sent, Command).read() == Confirmed(command)
    else:
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert(sent, Command).read()


@each_spec
def test_the_line_modes_read_each_of_its_verbs_by_it_and_explain_them(simulated, monkeypatch, spec):
    now = simulated.sit(simulated.menu("Ann", table="Kitchen").host()).situation()
    guest = join(simulated, "Bo").situation()
    for each in SPECS.values():
        monkeypatch.setattr(each, "read", lambda *_, each=each: example(each.kind) if each is spec else None)
    helps = english(help_text("all", (), now)) + english(help_text("all", (), guest))
    for verb in spec.verbs:
        for word in (verb.english, *verb.also):
            assert read_command(TypedLine(word, TABLE_VERBS, ENGLISH), now) == example(spec.kind)
        assert re.search(rf"\b{verb.english}\b", helps)
    with pytest.raises(UserError, match="no_such_verb"):
        read_command(TypedLine("xyzzy", TABLE_VERBS, ENGLISH), now)


@pytest.mark.parametrize("option", options.AT_THE_TABLE, ids=lambda option: option.key)
def test_an_option_is_a_flag_a_row_of_the_lobby_and_a_setting(simulated, option):
    value, flag = option.steps[-1], "--" + option.key.replace("_", "-")
    parsed = flags.parse(["host", flag] if value is True else ["host", flag, str(value)], ENGLISH)
    typed = options.read_setting(f"{option.key} {value}", options.AT_THE_TABLE, ENGLISH)
    assert getattr(parsed, option.key) == getattr(typed, option.key) == value
    match = "tokens" if option in options.suited((option,), Choices()) else "score"
    ann, *_ = hosting(simulated, start=False, match=match)
    assert (english(option.label) in ann.text) == (option not in (options.LEVEL, options.PACE))
    ann.click("Add a bot")
    ann.see(re.escape(english(option.label)))
