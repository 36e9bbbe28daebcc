import contextlib

import pytest

from ono99lan.errors import UserError
from ono99lan.text.errors import error_text


@contextlib.contextmanager
def refused(*words, kind=UserError):
    """The block must raise an error whose sentence has these words."""
    with pytest.raises(kind) as raised:
        yield
    sentence = error_text(raised.value)
    assert all(each in sentence for each in words), sentence
