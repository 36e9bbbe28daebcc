"""Run every check and test, setting them up first if need be. Arguments are passed on to pytest."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import ROOT, prepare

NODE_CLIENT = os.path.join(ROOT, "tools", "node-client")
PAGE_CHECK = os.path.join(ROOT, "tools", "page-check")
NO_SKIPS = os.environ.get("ONO99LAN_NO_SKIPS")


def passes(title, command, folder):
    """Its output is printed whole at the end, for several of these run at once."""
    # Windows would give a pipe its local code page, which lacks the lines that import-linter draws.
    env = dict(os.environ, PYTHONUTF8="1")
    ran = subprocess.run(command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    sys.stdout.buffer.write(("== " + title + "\n").encode() + ran.stdout)
    sys.stdout.flush()
    return ran.returncode == 0


def main():
    programs = os.path.dirname(prepare("dev"))
    npm = shutil.which("npm")
    for folder in (NODE_CLIENT, PAGE_CHECK):
        if npm and not os.path.isdir(os.path.join(folder, "node_modules")):
            subprocess.call([npm, "install", "--silent", "--no-audit", "--no-fund"], cwd=folder)
    # The tests start the game hundreds of times, and it should be compiled only once.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    steps = [
        ["mypy", "--platform", platform, "--cache-dir", ".mypy_cache/" + platform]
        for platform in ("linux", "win32", "darwin")
    ]
    steps += [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["lint-imports"]]
    checks = [(" ".join(step), [os.path.join(programs, step[0])] + step[1:], ROOT) for step in steps]
    failed = []
    for script in ("lint", "types"):
        title = "the page's " + script
        if npm:
            checks.append((title, [npm, "run", "--silent", script], PAGE_CHECK))
        else:
            print("== " + title + ": skipped, because npm is not installed", flush=True)
            if NO_SKIPS:
                failed.append(title)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = [(check[0], pool.submit(passes, *check)) for check in checks]
    failed += [title for title, result in results if not result.result()]

    # Coverage means something only for the whole suite.
    tests = sys.argv[1:] or ["--cov", "--numprocesses", "4", "--dist", "worksteal"]
    print("== pytest " + " ".join(tests), flush=True)
    if subprocess.call([os.path.join(programs, "pytest")] + tests, cwd=ROOT):
        failed.append("pytest")
    print("Failed: " + "; ".join(failed) if failed else "Every check passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
