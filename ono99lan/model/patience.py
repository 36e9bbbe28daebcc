"""Whom a table is waiting for, and what counts as its moving on."""

from ono99lan.model.table import Table


def unready(table: Table) -> list[int]:
    """List the seats of those who are here and still in, and have not said that they are ready."""
    seats = range(len(table.players)) if table.board.phase == "lobby" else table.board.still_in
    return [seat for seat in seats if table.players[seat].status == "here" and not table.players[seat].ready]


def holding_up(table: Table) -> list[int]:
    """List the seats of those who are connected, and whom the table is waiting for."""
    board = table.board
    if table.paused or board.phase == "over":
        return []
    if board.phase == "playing":
        return [board.turn] if board.turn is not None and table.players[board.turn].status == "here" else []
    if board.phase == "lobby" and awaits_the_start(table):
        return [seat for seat in unready(table) if seat == table.organiser_seat]
    return unready(table) if board.result else []


def awaits_the_start(table: Table) -> bool:
    """Say whether everyone in the lobby is ready, apart from whoever runs the table."""
    others = [seat for seat in unready(table) if not table.is_run_by(table.players[seat].key)]
    return not others and any(each.ready for each in table.players)


def progress_of(table: Table) -> object:
    """Give a value that changes whenever the table moves on. A wait is counted from the last change."""
    board = table.board
    if board.phase == "lobby":
        # Not who is here or ready, for phones fall asleep while they wait.
        seats = [(each.key, each.level, each.extra_tokens) for each in table.players]
        return table.match_number, board.rules, table.options, seats
    on_turn = None if board.turn is None else table.players[board.turn].status
    return table.match_number, board.hand_number, board.phase, board.move, on_turn, table.paused, table.host
