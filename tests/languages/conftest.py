import pytest

from ono99lan.player.learning import lesson
from ono99lan.player.seat import preferences
from ono99lan.text.language import Language, language_codes, language_of
from tests.support.languages import MADE_UP, MadeUp


@pytest.fixture
def made_up(monkeypatch):
    language = Language(MADE_UP, MadeUp())
    for module in (preferences, lesson):
        monkeypatch.setattr(module, "language_for", lambda _: language)
    return language


@pytest.fixture(params=language_codes())
def language(request, monkeypatch):
    monkeypatch.setenv("LANGUAGE", request.param)
    return language_of(request.param)
