"""Typed commands and card names, in the player's language and in English."""

import pytest

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import ChangeOptions, PutAway, SetBell, SetLanguage
from ono99lan.rules.cards import MOVES
from ono99lan.rules.editions import EDITIONS, make_rules
from ono99lan.text import typed_words
from ono99lan.text.language import speak, speaking
from ono99lan.text.options import typed_option, value_words
from ono99lan.text.typed_words import as_typed, unaccented
from ono99lan.text.words import card_name
from ono99lan.ui.lines.parse_card import _cards, card_meant, played_card
from ono99lan.ui.lines.parse_command import parse
from ono99lan.ui.lines.parse_setting import setting
from ono99lan.ui.lines.parse_verb import ALIASES, split_verb, verb_meant
from tests.support.errors import refused


def spelt(word):
    return [
        form
        for each in word.spellings
        for form in (each, each.upper().replace("SS", "ß") if "ß" in each else each.upper(), unaccented(each))
    ]


def test_each_spelling_is_its_own_verb_and_no_card(language):
    for verb in typed_words.VERBS:
        english = verb.english.replace(" ", "")
        for typed in spelt(verb) if verb.spellings != ["put away"] else ():
            assert (split_verb(f"{typed} Bo"), split_verb(f"/{typed}!"), card_meant(typed)) == (
                (english, "Bo"),
                (english, ""),
                None,
            )


def test_english_means_what_it_always_did(language):
    lines = [*ALIASES, *(each.english for each in typed_words.VERBS), "solo", "play 2"]
    with speaking("en"):
        cards = _cards("en")
        lines += [*cards, *(f"play {each}" for each in cards), "play a 7"]

    def meaning(line):
        return (line not in ("play", "p") and played_card(line)) or verb_meant(line)

    own = [*map(meaning, lines)]
    with speaking("en"):
        assert own == [*map(meaning, lines)]


def test_a_card_is_played_by_any_name_that_it_has(language):
    play = as_typed("play")
    for move, word in zip(MOVES, typed_words.CARDS, strict=True):
        for name in [*spelt(word), *(card_name(move, make_rules(each)) for each in EDITIONS)]:
            # By itself, "Play 2" is the command for a 2.
            assert played_card(f"{play} {name}") == move and played_card(name) == (
                "2" if name == "Play 2" else move
            )


def test_an_option_is_set_by_the_words_that_it_is_shown_with(language):
    for option in (*options.AT_THE_TABLE, options.BOTS, options.PRIVATE):
        for value in option.steps:
            for name in (typed_option(option.key), option.label, option.key):
                typed = f"{name} {value_words(option.key, value)}"
                assert setting(typed, (*options.AT_THE_TABLE, option)) == Choices(**{option.key: value})


@pytest.mark.parametrize(
    ("code", "typed", "command"),
    [
        ("es", "Jugar el menos diez", c.PlayCard("-10")),
        ("es", "anadir un bot fácil", c.AddBot("easy")),
        ("es", "timbre no", SetBell(False)),
        ("es", "ajustar partida una mano", ChangeOptions(Choices(match="single"))),
        ("fr", "jouer un", c.PlayCard("1")),
        ("fr", "jouer un 7", c.PlayCard("7")),
        ("fr", "dire Où es-tu ?", c.SendChat("Où es-tu ?")),
        ("fr", "ranger", PutAway()),
        ("de", "einstellen tempo 0,5", ChangeOptions(Choices(pace=0.5))),
        ("de", "sprache English", SetLanguage("en")),
        ("de", "Sprache System", SetLanguage("system")),
        ("de", "7 spielen", c.PlayCard("7")),
        ("de", "sprache englisch", SetLanguage("en")),
        ("zh", "提示？", c.RequestHint()),
        ("zh", "设置限时30秒", ChangeOptions(Choices(turn_time=30))),
        ("zh", "出7", c.PlayCard("7")),
        ("zh", "出 减十。", c.PlayCard("-10")),
        ("zh", "说你好，Ann！", c.SendChat("你好，Ann！")),
        ("zh", "提示音关", SetBell(False)),
        ("zh", "language español", SetLanguage("es")),
    ],
)
def test_a_whole_command(simulated, code, typed, command):
    seat = simulated.sit(simulated.menu("Ann").host())
    speak(code)
    assert parse(typed, seat) == command


def test_a_mistake_is_answered_in_the_players_own_words(simulated):
    seat = simulated.sit(simulated.menu("Ann").host())
    speak("es")
    for typed, words in (
        ("revanca", ["revanca", "revancha"]),
        ("terminar turno", ["terminar"]),
        ("ajustar nivel dios", ["nivel", "fácil"]),
        ("idioma klingon", ["Deutsch", "English"]),
    ):
        with refused(*words, kind=UserError):
            parse(typed, seat)
