"""Typed commands and card names, in the player's language and in English."""

import pytest

from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.offers import options
from ono99lan.player.offers.commands import ChangeOptions, PutAway, SetBell, SetLanguage
from ono99lan.player.offers.typed_cards import CARD_WORDS, PLAY, _cards, played_card
from ono99lan.rules.cards import MOVES
from ono99lan.rules.editions import EDITIONS, make_rules
from ono99lan.text.language import ENGLISH, language_of, sentences
from ono99lan.text.typed_words import TypedLine, as_typed, unaccented
from ono99lan.text.words import card_name, typed_option
from ono99lan.ui.lines import menu, practice
from ono99lan.ui.lines.table_verbs import TABLE_VERBS
from tests.support.errors import refused
from tools.harness.words import parse

VERBS = {"table": TABLE_VERBS, "menu": menu._VERBS, "practice": practice._VERBS}


def spelt(word, language):
    return [
        form
        for each in word.spellings(language)
        for form in (each, each.upper().replace("SS", "ß") if "ß" in each else each.upper(), unaccented(each))
    ]


def card_in(line, language):
    return played_card(TypedLine(line, TABLE_VERBS, language), language)


@pytest.mark.parametrize("verbs", VERBS.values(), ids=VERBS)
def test_each_spelling_is_its_own_verb_and_no_card(language, verbs):
    for verb in verbs:
        for typed in spelt(verb.word, language) if verb.english != "redraw" else ():
            named, alone = (TypedLine(each, verbs, language) for each in (f"{typed} Bo", f"/{typed}!"))
            assert (named.verb, named.rest, alone.verb, alone.rest) == (verb.english, "Bo", verb.english, "")
            assert verb is PLAY or verbs is menu._VERBS or card_in(typed, language) is None


@pytest.mark.parametrize("verbs", VERBS.values(), ids=VERBS)
def test_english_means_what_it_always_did(language, verbs):
    for word in (word for each in verbs for word in (each.english, *each.also)):
        assert TypedLine(word, verbs, language).verb == TypedLine(word, verbs, ENGLISH).verb
    for line in (*_cards(ENGLISH), *(f"play {each}" for each in _cards(ENGLISH)), "play a 7"):
        assert card_in(line, language) == card_in(line, ENGLISH) is not None


def test_a_card_is_played_by_any_name_that_it_has(language):
    play = language.render(as_typed("play"))
    for move, word in zip(MOVES, CARD_WORDS, strict=True):
        shown = [language.render(card_name(move, make_rules(each))) for each in EDITIONS]
        for name in [*spelt(word, language), *shown]:
            assert card_in(f"{play} {name}", language) == move
            # By itself, "Play 2" is the command for a 2.
            assert card_in(name, language) == ("2" if name == "Play 2" else move)


def test_an_option_is_set_by_the_words_that_it_is_shown_with(language):
    for option in options.EVERY_OPTION:
        for value in option.steps:
            for name in (typed_option(option.key), option.label, option.key):
                typed = language.render(sentences(name, option.in_words(value)))
                chosen = options.read_setting(typed, options.EVERY_OPTION, language)
                assert chosen == Choices(**{option.key: value})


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
    seat = simulated.sit(simulated.menu("Ann", language=code).host())
    assert parse(typed, seat) == command


def test_a_mistake_is_answered_in_the_players_own_words(simulated):
    seat = simulated.sit(simulated.menu("Ann", language="es").host())
    for typed, words in (
        ("revanca", ["revanca", "revancha"]),
        ("terminar turno", ["terminar"]),
        ("ajustar nivel dios", ["nivel", "fácil"]),
        ("idioma klingon", ["Deutsch", "English"]),
    ):
        with refused(*words, language=language_of("es")):
            parse(typed, seat)
