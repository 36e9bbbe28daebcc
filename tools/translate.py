"""Bring each language's .po file up to date with the code, and compile it. A new CODE starts a language."""

import argparse
import io
import sys
from pathlib import Path

from environment import ROOT, enter

PACKAGE = Path(ROOT, "ono99lan")
MARKS = {"_": None, "N_": None, "ngettext": (1, 2), "P_": ((1, "c"), 2), "pgettext": ((1, "c"), 2)}


def template():
    """Every message in the code, untranslated."""
    from babel.messages import Catalog
    from babel.messages.extract import extract_from_file

    from ono99lan.player.offers.options import EVERY_OPTION
    from ono99lan.text.typed_words import TYPED
    from ono99lan.text.words import TYPED_OPTION

    messages = Catalog()
    for option in EVERY_OPTION:
        messages.add(option.key.replace("_", " "), context=TYPED_OPTION)
    for path in sorted(PACKAGE.rglob("*.py")):
        for marks, usual_context in ((MARKS, None), ({"T_": None, "Verb": None}, TYPED)):
            found = extract_from_file("python", path, marks, ["Translators:"], strip_comment_tags=True)
            for _, english, notes, context in found:
                place = (path.relative_to(PACKAGE).as_posix(), None)
                messages.add(
                    english, locations=[place], auto_comments=notes, context=context or usual_context
                )
    return messages


def read(path: Path):
    from babel.messages.pofile import read_po

    # An editor may have put a byte order mark first.
    return read_po(io.StringIO(path.read_text("utf-8-sig")), locale=path.stem, abort_invalid=True)


def compiled(catalogue) -> bytes:
    from babel.messages.mofile import write_mo

    write_mo(file := io.BytesIO(), catalogue, use_fuzzy=False)
    return file.getvalue()


def placeholders(text: str) -> set[tuple[str, str | None, str | None]]:
    from string import Formatter

    return {(name, form, shown) for _, name, form, shown in Formatter().parse(text) if name is not None}


def mistakes(catalogue) -> list[str]:
    """Translations that the game could not fill in. A singular may leave its count out."""
    found = []
    for message in filter(lambda each: each.id, catalogue):
        english = message.id if message.pluralizable else (message.id,)
        wanted = set().union(*map(placeholders, english))
        forms = message.string if message.pluralizable else (message.string,)
        for number, form in enumerate(forms, 1):
            optional = {each for each in wanted if each[0] == "count" and number < len(forms)}
            try:
                is_right = not form or placeholders(form) | optional == wanted
            except ValueError:
                is_right = False
            if not is_right:
                found.append(f'"{form}" must have the same {{words in braces}} as "{english[-1]}".')
    return found


def untranslated(catalogue) -> list[str]:
    return [
        str(each.id)
        for each in catalogue
        if each.id and (each.fuzzy or not all(each.string if each.pluralizable else [each.string]))
    ]


def update(path: Path, messages) -> bool:
    from babel import UnknownLocaleError
    from babel.messages import Catalog
    from babel.messages.pofile import PoFileError, write_po

    try:
        catalogue = read(path) if path.exists() else Catalog(path.stem, project="ono99lan", fuzzy=False)
    except UnicodeDecodeError:
        print(f"{path} is not UTF-8 text. Save it again, choosing UTF-8.")
        return False
    except PoFileError as error:
        print(f'{path} has a mistake in line {error.lineno + 1}. A translation looks like: msgstr "Hola"')
        return False
    except (UnknownLocaleError, ValueError):
        print(f"{path.stem} is not a language's code. Give one such as it, for Italian.")
        return False
    if wrong := mistakes(catalogue):
        print(f"{path} was left as it is.", *wrong, sep="\n")
        return False
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))
    print(f"{path}: {len(untranslated(catalogue))} of {len(catalogue)} messages are left to translate.")
    return True


def main() -> int:
    enter("babel")
    from ono99lan.text.language import LOCALES

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", type=str.lower, help="such as it (all there are)")
    paths = [LOCALES / f"{code}.po" for code in parser.parse_args().codes] or sorted(LOCALES.glob("*.po"))
    messages = template()
    return 0 if all([update(path, messages) for path in paths]) else 1  # noqa: C419


if __name__ == "__main__":
    sys.exit(main())
