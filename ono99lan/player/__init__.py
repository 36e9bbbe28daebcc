"""What a person sees, may do and is told, decided once for every front end.

`menu.Menu` leads to a table and gives a `seat.Seat`. A front end needs nothing else that acts.
"""
