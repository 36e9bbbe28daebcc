import pytest

from ono99lan.text import language as catalogues
from ono99lan.text.language import language_codes, speak
from tests.support.languages import MADE_UP, MadeUp


@pytest.fixture
def made_up(monkeypatch):
    real = catalogues._catalogue
    monkeypatch.setattr(catalogues, "_catalogue", lambda code: MadeUp() if code == MADE_UP else real(code))
    speak(MADE_UP)


@pytest.fixture(params=language_codes())
def language(request):
    speak(request.param)
    return request.param
