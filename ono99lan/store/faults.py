"""Our own bugs go to a file, and the player gets one sentence."""

import time
import traceback

from ono99lan import __version__
from ono99lan.store.folders import home, make_private

_MOST_BYTES = 1_000_000


def log_fault(error: BaseException) -> str:
    path = home() / "faults.log"
    said = f"ono99lan has met a fault of its own ({type(error).__name__})."
    try:
        make_private(home())
        too_long = path.exists() and path.stat().st_size > _MOST_BYTES
        with path.open("w" if too_long else "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} ono99lan {__version__}\n")
            log.writelines(traceback.format_exception(error))
    except OSError:
        return f"{said} Please report it."
    return f"{said} Please report it, with the file {path}"
