"""Start the game, setting it up first if need be. Arguments are passed on."""

import os
import sys

from environment import ROOT, become, prepare

if __name__ == "__main__":
    python = prepare()
    os.environ["PYTHONPATH"] = ROOT
    become([python, "-m", "ono99lan"] + sys.argv[1:])
