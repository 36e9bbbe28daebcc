import sys

from ono99lan.cli import main

sys.exit(main())
