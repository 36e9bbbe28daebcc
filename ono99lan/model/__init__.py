"""The table as a value: its state, its events, the fold, and a seat's view, commands and notices."""
