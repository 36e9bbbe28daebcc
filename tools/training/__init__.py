"""Trains the expert. `run.py` has Numba compile the other files, which also run without it, slowly."""
