"""Start the game, setting it up first if need be. Arguments are passed on."""

import sys

from environment import become, prepare

if __name__ == "__main__":
    become([prepare(dev=False), "-m", "ono99lan"] + sys.argv[1:])
