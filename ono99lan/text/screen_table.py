"""The words on the table during a match, on the full screen and on a phone. Each has to fit at 80 by 24."""

from ono99lan.text.language import N_, P_, _, ngettext

# The title bar, and the side.
HAND = N_("Hand {number}")
VERIFIED = N_("√ verified")
UNCHECKED = N_("unchecked")
MISMATCH = N_("MISMATCH!")
TOTAL = N_("TOTAL {total}")
GONE_OVER = N_("O'NO!")
NO_ROOM = N_("DANGER! No room left")
LITTLE_ROOM = N_("DANGER! Room for {room}")
SOME_ROOM = N_("Careful! Room for {room}")
MUCH_ROOM = N_("Room for {room} more")
CLOCKWISE = N_("Clockwise")
ANTICLOCKWISE = N_("Anticlockwise")
TWO_OWED = N_("{card}: 2 cards")

# The piles, and the players round them.
DISCARD = P_("under a pile, in 9 cells", "discard")
DRAW_PILE = P_("under a pile, in 9 cells", "draw pile")
DRAW_NOW = P_("under a pile, in 9 cells", "DRAW!")
DROP_HERE = P_("under a pile, in 9 cells", "drop here")
LET_GO = P_("under a pile, in 9 cells", "let go!")
AWAY = N_("away")
AWAY_BOT = N_("away: bot")
LEFT = P_("has left the table", "left")
LEFT_BOT = N_("left: bot")
OWES_TWO = N_("owes 2")
YOU = N_("you")
HOST = N_("host")
BOT = N_("bot")
NO_TOKENS = N_("no tokens")
REVERSED = N_("REVERSE!")
PLAY_TWO = N_("PLAY TWO!")
WENT_OVER = N_("O'NO! {total}")
SHORT_CLOCK = N_("{seconds}s")
POINTS = N_("{points} pts")
POINTS_OUT = N_("{points} pts, out")

# The cards: a name for a small one, one for a card in a row, and what each would do.
SHORT_NAMES = {
    "-10": P_("card, in 7 cells", "-10"),
    "hold": P_("card, in 7 cells", "Hold"),
    "reverse": P_("card, in 7 cells", "Reverse"),
    "double": P_("card, in 7 cells", "Double"),
    "ono": P_("card, in 7 cells", "O'NO"),
}
LITTLE_NAMES = {
    "hold": P_("card, in 4 cells", "Hold"),
    "reverse": P_("card, in 4 cells", "Rev"),
    "double": P_("card, in 4 cells", "x2"),
    "ono": P_("card, in 4 cells", "O'NO"),
}
OUTCOMES = {
    "makes": P_("under a card, in 11 cells", "makes {total}"),
    "keeps": P_("under a card, in 11 cells", "keeps {total}"),
    "deflects": P_("under a card, in 11 cells", "passes 2 on"),
    "loses": P_("under a card, in 11 cells", "{total} LOSES"),
    "not_first": P_("under a card, in 11 cells", "not first"),
    "too_high": P_("under a card, in 11 cells", "too high"),
    "stuck": P_("under a card, in 11 cells", "stuck"),
}

# The banner.
CLOCK = N_("({seconds} s)")
TAKE_A_CARD = N_("TAKE A CARD from the draw pile")
NAMED_TURN = N_("{name}: {turn}")
YOUR_TURN_BY_STEP = {
    "play": N_("YOUR TURN"),
    "play_two": N_("YOUR TURN: play TWO cards"),
    "play_second": N_("YOUR TURN: one more card"),
}
PASS_TO = N_("Pass to {name}")
CLICK_TO_UNCOVER = N_("Press Enter or click to see your cards")
PRESS_TO_UNCOVER = N_("Press Enter to see your cards")
THEIR_TURN = N_("{name}'s turn")
WAITING_FOR_AWAY = N_("Waiting for {name}, who is away")
HAND_OVER = N_("The hand is over!")
YOU_LOSE = N_("O'NO! You lose the hand.")
THEY_LOSE = N_("O'NO! {name} loses the hand.")
YOU_WIN = N_("YOU WIN THE MATCH!")
YOU_SHARE = N_("YOU SHARE THE WIN!")
CLICK_TO_DEAL = N_("Click anywhere or press Enter to deal")
PRESS_TO_DEAL = N_("Press Enter to deal")
CLICK_WHEN_READY = N_("Click anywhere or press Enter when ready")
PRESS_WHEN_READY = N_("Press Enter when ready")
READY_FOR_NEXT = N_("Ready for the next hand?")
DEALING = N_("Dealing…")
SKIPPING = N_("Skipping to the result…")

# Advice and news, under the hand.
REMATCH_SO_FAR = N_("A rematch needs the host, or most players. So far: {names}.")
TOUCH_A_KEY = N_("Press any key to play again.")
WATCHING = N_("You are watching.")
SEAT_AT_REMATCH = N_("You get a seat at the rematch.")
SEAT_AFTER_HAND = N_("The host can deal you in when this hand is over.")
SEAT_ASKED = N_("The host has been asked. A seat can be given between hands.")
YOU_ARE_OUT = N_("You are out. Stay and see who wins!")
CLICK_TO_DRAW = N_("Click the draw pile or press D, before the next card is played.")
PRESS_TO_DRAW = N_("Press D, before the next card is played.")
OWE_TWO = N_("Play two cards, one after the other.")
PASS_TWO_ON = N_("Play two cards, or pass them on to the next player with your {cards}.")
NOTHING_SAFE = N_("No card is safe, but you have to play one.")
LAST_LIFE = N_("No token left: you are in until you lose again.")
GOAL = N_("Play a card each turn, and keep the total under 99.")
DRAG_TO_PLAY = N_("Drag one to the discard pile, or press 1 to 4.")
PRESS_TO_PLAY = N_("Press 1 to 4.")
CHOOSE_FIRST = N_("Choose a card with the arrows first, or press 1 to 4.")
ENTER_PLAYS = N_("Press Enter to play the {card}.")
WHICH_OF_TWO = N_("[{key}] is the {card}, and Enter plays it. Your {key} is at [{place}].")
PLAY = N_("Play")
NUDGE = N_("Nudge {name}")
LET_A_BOT_PLAY = N_("Let a bot play")
SEAT_A_FRIEND = N_("Seat a friend")

# The results.
CARDS_HELD = N_("cards held")
LOST = P_("lost the hand", "lost")
SCORE_OUT = N_("{points} out")


def watching(watchers: int) -> str:
    return ngettext("{count} watching", "{count} watching", watchers)


def cards_left(cards: int) -> str:
    # Translators: cards in the draw pile, in 9 cells.
    return ngettext("{count} left", "{count} left", cards)


def waiting_for(unready: list[str]) -> str:
    if len(unready) == 1:
        return _("Waiting for {name} to be ready", name=unready[0])
    return ngettext(
        "Waiting for {count} player to be ready", "Waiting for {count} players to be ready", len(unready)
    )
