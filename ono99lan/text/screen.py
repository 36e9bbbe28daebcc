"""The full screen's own words, apart from the table's. Each has to fit at 80 by 24."""

from ono99lan.text.language import N_, P_

# Dialogs, and the status line.
OK = N_("OK")
BACK = N_("Back")
CLOSE = N_("Close")
DONE = N_("Done")
MOVE = P_("go from one item to another", "Move")
CHOOSE = N_("Choose")
CHANGE = N_("Change")
SCROLL = N_("Scroll")
MORE = N_("More")
MORE_ITEMS = N_("More…")
PAGE_UP = N_("▲ Up")
PAGE_DOWN = N_("▼ More")
SPACE = N_("space")
RUB_OUT = N_("rub out")
SORRY = N_("Sorry")
_KEY_NAMES = {"Enter": P_("key", "Enter"), "Esc": P_("key", "Esc"), "Space": P_("key", "Space")}
TOO_SMALL = N_(
    "This window is too small, at {columns} by {rows}. Make it at least {least_columns} by {least_rows}, "
    "or press Ctrl-C and start again with --plain."
)

# The first menu.
HOST = P_("open a table", "Host")
HOST_HELP = N_("Open a table for friends on this Wi-Fi.")
NEW_GAME = N_("New Game")
NEW_GAME_HELP = N_("Play against the computer.")
RESUME = N_("Resume")
RESUME_HELP = N_("Go back to the match between {names}.")
RESUME_SEVERAL_HELP = N_("Choose among the unfinished matches.")
NOTHING_TO_RESUME = N_("There is no unfinished match.")
BY_ADDRESS = N_("Join by address")
BY_ADDRESS_HELP = N_("For a table that is not in the list.")
RULES = N_("Rules")
RULES_HELP = N_("Learn the game.")
YOUR_NAME = N_("Your name")
YOUR_NAME_HELP = N_("You are {name}.")
BELL_IS_ON = N_("Bell: on")
BELL_IS_OFF = N_("Bell: off")
BELL_HELP = N_("The bell rings when it is your turn.")
# Translators: whoever chose your language by mistake has to find this again.
LANGUAGE = N_("Language")
LANGUAGE_HELP = N_("It is yours alone. The others at a table keep their own.")
SYSTEM_LANGUAGE = N_("As this computer: {name}")
QUIT = N_("Quit")
QUIT_HELP = N_("Leave the game.")
WELCOME = N_("Welcome to O'NO 99")
ASK_NAME = N_("What should the other players call you?")
TABLES_NEARBY = N_("Tables nearby")
LOOKING = N_("Looking for tables… One shows up here as soon as a friend hosts it.")
MORE_TABLES = N_("More of the {tables}…")
JOIN = N_("Join")
WATCH = N_("Watch")
JOIN_HELP = N_("Take a seat at this table.")
JOIN_LATE_HELP = N_("Watch, until the host gives you a seat.")
REJOIN_HELP = N_("Go back to your match at this table.")

# On the way to a table.
ASK_ADDRESS = N_("Type the address from the host's screen, such as 192.168.1.20.")
LOOKING_FOR = N_("Looking for {target}…")
GOING = N_("Going to the table…")
STOP = N_("Stop")
WHICH_TABLE = N_("Which table?")
CODE_TITLE = N_("The table's code")
ASK_CODE = N_("{table} is private. Ask its host for the code.")
FULL_TITLE = N_("The table is full")
FULL = N_("You can watch, or ask the host to make room.")
SOLO_TITLE = N_("New Game against the computer")
START = N_("Start")
SOLO_LENGTH = N_("This match takes about {moves} moves, {minutes} min.")
HOST_TITLE = N_("Host a table")
OPEN_TABLE = N_("Open the table")
OPEN_TABLE_HELP = N_("You choose the rules and add bots next, while friends arrive.")
NAME = N_("Name")
NAME_HELP = N_("The name that friends see.")
TABLE_NAME = N_("Table name")
ASK_TABLE_NAME = N_("What should friends see in their list?")

# The lobby.
LOBBY = N_("Lobby")
PLAYERS_SEATED = N_("Players: {players} of {seats}")
LENGTH = N_("about {moves} moves, {minutes} min")
BOT_KEY = N_("Bot")
QUICK_KEY = N_("Quick")
INVITE = N_("Friends start ono99lan and pick this table.")
INVITE_CODE = N_("The code is: {code}")
INVITE_COMMAND = N_("Or they type: {command}")
INVITE_COMMAND_OR = N_("Or they type: {command} (or {others})")
START_WHEN_READY = N_("Change whatever you like, and start.")
STARTS_BY_ITSELF = N_("The match starts when enough players are here and ready.")
WAITING_FOR_START = N_("Waiting for {name} to start.")

# The menu at a table.
MENU = N_("Menu")
BACK_TO_GAME = N_("Back to the game")
TABLE_OPTIONS = N_("Table options")
CHAT = N_("Chat")
PLAYERS = N_("Players")
WHO_IS_HERE = N_("Who is here")
LOG = N_("What has happened")
LEAVE_TABLE = N_("Leave the table")
AGAINST_COMPUTER = N_("Against the computer")
AGAINST_COMPUTER_HELP = N_("You leave this table.")
SEND = N_("Send")
BACK_TO_TABLE = N_("Back to the table")
PHRASES = (N_("Hi!"), N_("Good luck!"), N_("Oh no!"), N_("Well played"))
HOW_TO_PLAY_TITLE = N_("Playing a card")
HOW_TO_PLAY = N_(
    "Drag it onto the discard pile, or click it twice. Or press its number, 1 to 4, "
    "or choose it with the arrows and press Enter. Under each card is the total that it would make."
)
MISMATCH_TITLE = N_("This hand does not check out")

# Phones, and several people at one keyboard.
SCAN = N_("With the phone on this Wi-Fi, scan this with its camera.")
NO_ROOM_FOR_CODE = N_(
    "In ASCII, the code to scan needs a window of 116 by 40. The phone has to be on this Wi-Fi."
)
OR_OPEN = N_("Or, in its browser, open")
AND_TYPE = N_("and type the invitation")
ON_PHONES = N_("On phones: {names}.")
PHONES_KEY = N_("Phones")
CLAIM_TITLE = N_("Is that {name}?")
DENY_CLAIM = N_("No")
GRANT_CLAIM = N_("Yes, give {name} the seat back")
ASK_COMPANION = N_("Who else plays at this keyboard?")
AT_THIS_KEYBOARD = N_("At this keyboard")
ONLY_YOU = N_("only you")
ADD_SOMEBODY = N_("Add somebody")
TAKE_OUT = N_("Take {name} out")

# A replay.
REPLAY = N_("Replay, move {move}")
HAND_BEFORE = N_("Hand before")
NEXT = N_("Next")
NEXT_HAND = N_("Next hand")
STEP = P_("one card played", "Move")
STEP_BACK = P_("to the move before", "Back")
BY_HAND = N_("Hand")
GO_TO_HAND = N_("Go to a hand")
THE_END = N_("The end")
ALL_HANDS = N_("All hands")
OWN_HAND = N_("Your hand")
HANDS_UNKNOWN = N_("The cards of this hand are not shown: it may still be in play, or was dealt afresh.")


def key_name(key: str) -> str:
    return " ".join(_KEY_NAMES[each]() if each in _KEY_NAMES else each for each in key.split())
