"""What a person sees, may do and is told, decided once for every front end.

`menu.Menu` leads to a table and gives a `seat.Seat`. `docs/architecture.md` shows a whole front end.
"""
