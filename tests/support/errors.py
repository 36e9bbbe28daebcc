import contextlib

import pytest

from ono99lan.errors import UserError
from ono99lan.text.errors import error_text
from ono99lan.text.language import ENGLISH


@contextlib.contextmanager
def refused(*words, kind=UserError, language=ENGLISH):
    """The block must raise an error whose sentence has these words."""
    with pytest.raises(kind) as raised:
        yield
    sentence = language.render(error_text(raised.value))
    assert all(each in sentence for each in words), sentence
