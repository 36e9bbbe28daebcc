"""A bot of somebody's own, named as FILE.py:FUNCTION: loading it, and asking it for a move."""

import contextlib
import random
import reprlib
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from zlib import crc32

from ono99lan import api
from ono99lan.errors import ErrorCode, UserError, WrongUsage
from ono99lan.rules.cards import Move
from ono99lan.rules.view import View


@cache
def load(name: str) -> Callable[[api.View], object]:
    """Run the file, and find its function. With none named, that is `choose`. Raises WrongUsage."""
    file, _, function = (name, "", "choose") if name.lower().endswith(".py") else name.rpartition(":")
    path = Path(file).expanduser().absolute()
    if not path.is_file():
        raise WrongUsage("no_bot_file", file=file)
    # Two bots' files may have one name, and neither may hide a library.
    loader = SourceFileLoader(f"own_bot_{crc32(bytes(path))}", str(path))
    spec = spec_from_loader(loader.name, loader)
    assert spec, "it is given its loader"
    module = sys.modules[loader.name] = module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        with contextlib.redirect_stdout(sys.stderr):
            loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise _failure(WrongUsage, "bot_file_failed", error, file=file) from None
    if not callable(found := getattr(module, function, None)):
        raise WrongUsage("no_bot_function", file=file, function=function)
    return found  # type: ignore[no-any-return]


def ask(name: str, view: View, rng: random.Random) -> Move:
    """Get a legal move from it, or raise UserError."""
    choose, legal = load(name), view.legal_moves()
    # A bot that uses `random` then repeats with the seed, as the game's own do.
    random.seed(rng.getrandbits(64))
    try:
        # What it prints must not get among the lines that a program is reading.
        with contextlib.redirect_stdout(sys.stderr):
            answer = choose(api.View(view))
    except (Exception, SystemExit) as error:
        raise _failure(UserError, "bot_raised", error, name=name) from None
    if not isinstance(answer, str) or answer not in legal:
        raise UserError(
            "bot_illegal", name=name, answer=reprlib.repr(answer), legal=", ".join(map(repr, legal))
        )
    return legal[legal.index(answer)]


def _failure(kind: type[UserError], code: ErrorCode, error: BaseException, **facts: object) -> UserError:
    """Make the error that carries the bot's own traceback, without the frames that called it."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals["__name__"].startswith((__name__, "importlib")):
        frames = frames.tb_next
    return kind(
        code, traceback="".join(traceback.format_exception(type(error), error, frames)).rstrip(), **facts
    )
