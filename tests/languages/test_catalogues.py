"""Every message is translated and compiled, and the tool that does it explains a mistake."""

import io
import re
from functools import cache
from gettext import GNUTranslations

import pytest

from ono99lan.text.cells import width, wrap
from ono99lan.text.language import LOCALES, _, language_codes, language_of, ngettext, sentences
from ono99lan.ui.lines import menu, practice
from ono99lan.ui.lines.table_verbs import TABLE_VERBS
from tests.support.languages import translate_tool

CODES = [each.stem for each in sorted(LOCALES.glob("*.po"))]
pytestmark = pytest.mark.no_cover


@cache
def template():
    return translate_tool()["template"]()


@cache
def catalogue(code):
    return translate_tool()["read"](LOCALES / f"{code}.po")


def forms(text):
    return (text,) if isinstance(text, str) else text


def translations(code):
    """Each as its context, its English and its translation, in their last forms."""
    return [
        (each.context or "", forms(each.id)[-1], forms(each.string)[-1])
        for each in catalogue(code)
        if each.id
    ]


def test_the_five_languages_are_there():
    assert {"en", "es", "fr", "de", "zh"} <= set(language_codes()) == {"en", *CODES}


@pytest.mark.parametrize("code", CODES)
def test_every_message_is_translated_with_its_placeholders_and_plurals(code):
    tool, own = translate_tool(), catalogue(code)
    assert {(each.context, each.id) for each in own} == {(each.context, each.id) for each in template()}
    assert tool["untranslated"](own) == tool["mistakes"](own) == []
    assert {len(each.string) for each in own if each.pluralizable} == {own.num_plurals}


@pytest.mark.parametrize("code", CODES)
def test_no_compiled_catalogue_is_stale(code):
    def messages(data):
        read = GNUTranslations(io.BytesIO(data))
        # The header names the version of Babel.
        return read._catalog | {"": read.info()["plural-forms"]}

    fresh = translate_tool()["compiled"](catalogue(code))
    assert messages((LOCALES / f"{code}.mo").read_bytes()) == messages(fresh), "run tools/translate.py"


@pytest.mark.parametrize("code", CODES)
def test_flags_and_shell_commands_are_left_as_they_are(code):
    def for_a_shell(text):
        commands = "solo|join|list|doctor|matches|resume|replay|review"
        return set(re.findall(rf"--[a-z-]+|ono99lan (?:{commands})", text))

    assert [own for _, english, own in translations(code) if for_a_shell(english) != for_a_shell(own)] == []


@pytest.mark.parametrize("code", CODES)
def test_a_sentence_that_says_what_to_type_names_a_word_that_works(code):
    verbs = {each.english: each.word for each in (*TABLE_VERBS, *menu._VERBS, *practice._VERBS)}
    asked = re.compile(
        rf"(?:[Tt]ype:?|such as:|them:|it:|go on:|you:|with:|begin with) ({'|'.join(verbs)})\b"
    )
    named = [
        (verbs[verb].spellings(language_of(code))[0], own)
        for _, text, own in translations(code)
        for verb in asked.findall(text)
    ]
    assert len(named) > 40 and [own for word, own in named if word not in own] == []


@pytest.mark.parametrize("code", CODES)
def test_what_has_a_room_of_its_own_fits_it(code):
    rooms = [
        (int(room[1]), own)
        for context, _, own in translations(code)
        if (room := re.search(r"(\d+) cells", context))
    ]
    assert rooms and [own for room, own in rooms if width(own.format(total=100)) > room] == []


def test_plurals_fractions_and_the_space_between_sentences_follow_the_language():
    def said(code):
        return [language_of(code).render(ngettext("{count} token", "{count} tokens", n)) for n in (0, 1, 1.5)]

    assert said("fr") == ["0 jeton", "1 jeton", "1,5 jeton"] and said("de") == [
        "0 Chips",
        "1 Chip",
        "1,5 Chips",
    ]
    assert " " not in language_of("zh").render(sentences(_("Your turn."), _("The game is paused.")))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("一二三四。五六", ("一二三", "四。五六")),
        ("一二三（四）", ("一二三", "（四）")),
        ("出牌 Ann的牌", ("出牌 Ann", "的牌")),
        ("Tu joues ? Oui", ("Tu", "joues ?", "Oui")),
    ],
)
def test_a_line_breaks_where_the_language_lets_it(text, lines):
    assert wrap(text, 8) == lines


def test_a_new_language_is_one_file(tmp_path, capsys):
    tool, path = translate_tool(), tmp_path / "it.po"
    assert tool["update"](path, template())
    text = path.read_text("utf-8").replace(
        'msgid "Your turn."\nmsgstr ""', 'msgid "Your turn."\nmsgstr "Tocca a te."'
    )
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert tool["update"](path, template())
    italian = GNUTranslations(io.BytesIO(path.with_suffix(".mo").read_bytes()))
    assert (italian.gettext("Your turn."), italian.gettext("Draw")) == ("Tocca a te.", "Draw")
    assert f"{len(template()) - 1} of {len(template())} messages are left" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "encoding", "said"),
    [
        ('msgstr "Jugar {carta}"', "utf-8", "in braces"),
        ('msgstr "Jugar {card"', "utf-8", "in braces"),
        ("Jugar {card}", "utf-8", "mistake in line 2"),
        ('msgstr "Añadir {card}"', "cp1252", "not UTF-8"),
    ],
)
def test_a_mistake_in_a_translation_is_named_and_nothing_is_lost(tmp_path, capsys, line, encoding, said):
    path = tmp_path / "es.po"
    path.write_bytes(saved := f'msgid "Play {{card}}"\n{line}\n'.encode(encoding))
    assert not translate_tool()["update"](path, template())
    assert said in capsys.readouterr().out and path.read_bytes() == saved
