"""The real program, held through its JSON lines."""

import json
import subprocess
import sys
import threading
import time

GAME = (sys.executable, "-m", "ono99lan")
PATIENCE = 60


def run(*arguments, typed="", command=GAME, timeout=PATIENCE, **more):
    return subprocess.run(
        [*command, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        **more,
    )


def wait_until(test, explain=str):
    deadline = time.monotonic() + PATIENCE
    while not (result := test()):
        assert time.monotonic() < deadline, f"It never happened. {explain()}"
        time.sleep(0.005)
    return result


class Program:
    def __init__(self, *arguments, command=GAME, json_flag=("--json",), **more):
        self.began = time.monotonic()
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen([*command, *map(str, arguments), *json_flag], **pipes, **more)
        self.lines, self.view, self._seen = [], None, 0
        self._killed = False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for text in self.process.stdout:
            if self._killed and not text.endswith(b"\n"):
                return  # it was killed in the middle of a line
            line = json.loads(text) | {"at": time.monotonic()}
            self.view = line.get("view") or self.view
            self.lines.append(line)

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())
        self.process.stdin.flush()

    def hear(self, event):
        """The next line of this kind."""

        def look():
            while self._seen < len(self.lines):
                self._seen += 1
                if self.lines[self._seen - 1]["event"] == event:
                    return self.lines[self._seen - 1]
            return None

        return wait_until(look, self._explain)

    def until(self, test):
        return wait_until(lambda: self.view and test(self.view) and self.view, self._explain)

    def events(self, event):
        return [line for line in self.lines if line["event"] == event]

    def wait_for_exit(self):
        wait_until(lambda: self.process.poll() is not None, self._explain)
        self._reader.join()
        return self.process.returncode, self.process.stderr.read().decode()

    def kill(self):
        self._killed = True
        self.process.kill()
        self.process.wait()

    def _explain(self):
        errors = "" if self.process.poll() is None else self.process.stderr.read()
        return f"{[line.get('text', line) for line in self.lines[-12:]]} {self.view} {errors}"


def statuses(view):
    return [player["status"] for player in view["players"]]


def make_a_move(programs):
    """One that cannot lose early in a hand, and that everyone has seen."""
    mover = wait_until(lambda: next((each for each in programs if each.view and each.view["legal"]), None))
    move = mover.view["move"]
    mover.type(f"play {min(mover.view['legal'], key=lambda card: card == 'ono')}")
    for program in programs:
        program.until(lambda view: view["move"] > move)
