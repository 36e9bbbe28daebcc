"""Keeps a laptop from idling to sleep. Closing its lid still puts it to sleep."""

import contextlib
import threading


class WakeLock:
    """It is held on a thread, because asking a Linux desktop for it can take seconds."""

    def __init__(self) -> None:
        self._release: threading.Event | None = None

    def hold(self, wanted: bool) -> None:
        if wanted and self._release is None:
            self._release = threading.Event()
            threading.Thread(target=_stay_awake, args=(self._release,), daemon=True).start()
        elif self._release and not wanted:
            self._release.set()
            self._release = None


def _stay_awake(release: threading.Event) -> None:
    from wakepy import keep

    # Some desktops have no way to ask. Whatever goes wrong, it must not be printed over the table.
    # The screen is kept on too, for a Windows laptop on its battery sleeps as soon as that goes dark.
    with contextlib.suppress(Exception), keep.presenting(on_fail="pass"):
        release.wait()
