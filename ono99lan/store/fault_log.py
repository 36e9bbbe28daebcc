"""Our own bugs go to a file, so that the player sees no traceback."""

import time
import traceback
from pathlib import Path

from ono99lan import __version__
from ono99lan.store.folders import home, make_private

_MOST_BYTES = 1_000_000


def log_fault(error: BaseException) -> Path | None:
    """Returns the file, if it could be written."""
    path = home() / "faults.log"
    try:
        make_private(home())
        too_long = path.exists() and path.stat().st_size > _MOST_BYTES
        with path.open("w" if too_long else "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} ono99lan {__version__}\n")
            log.writelines(traceback.format_exception(error))
    except OSError:
        return None
    return path
