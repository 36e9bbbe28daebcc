"""Run `ono99lan arena` from a checkout. See docs/bots.md."""

import sys

from environment import enter

if __name__ == "__main__":
    enter("tqdm")
    from ono99lan.cli import main

    sys.exit(main(["arena", *sys.argv[1:]]))
