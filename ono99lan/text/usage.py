"""What `--help` says."""

from ono99lan.text.language import N_

ABOUT = N_("O'NO 99 for friends on one network. With no command, the menu opens.")
MORE = N_("For a command's own options, run: ono99lan COMMAND --help")
COMMANDS = {
    "learn": N_("learn the game in three minutes"),
    "solo": N_("play against the computer"),
    "host": N_("open a table for friends on this network"),
    "join": N_("join a table"),
    "list": N_("print the tables nearby"),
    "resume": N_("go back to the latest unfinished match"),
    "replay": N_("step through a recorded match"),
    "review": N_("go through your choices in a match, and tell luck from play"),
    "matches": N_("list the matches played here, to resume, replay or delete one"),
    "stats": N_("print the record of those matches, by player"),
    "rules": N_("print the rules"),
    "doctor": N_("find out why laptops cannot see each other"),
}

PLAIN = N_("print sentences and read typed commands, with no full screen")
JSON_LINES = N_("print one JSON object a line, and read typed commands")
JSON_ARRAY = N_("print one JSON array")
ASCII = N_("draw with ASCII characters alone")
MOUSE = N_("use the mouse (the default)")
MOTION = N_("let cards fly, and confetti fall (the default)")
BELL = N_("ring on your turn (the default)")
LANGUAGE = N_("your language; by default this computer's, and English with --json")
NAME = N_("your name at the table")
AUTO = N_("let a bot play your seat")
ONCE = N_("leave when the match is over")
WITH = N_("somebody else plays at this keyboard; it can be repeated")
PHONES = N_("invite phones at once; or never serve their page from this computer")
TRACE = N_("write links, roles and message types to trace.log, in the game's folder")
INTERFACE = N_("use this address of this computer alone")
SEED = N_("repeat a match")
TABLE = N_("the table's name")
SET_CODE = N_("make the table private, with this code or a new one")
PORT = N_("the TCP port (29999)")
START_AT = N_("start once N people are seated")
HEADLESS = N_("deal without taking a seat, and print lines")
TARGET = N_("a table's name, ADDRESS[:PORT] or name.local")
WATCH = N_("watch, and take no seat")
GIVE_CODE = N_("the code of a private table")
WAIT = N_("how long to look (2)")
FILE = N_("a journal, or a match's number in ono99lan matches; the latest by default")
JSON_OBJECT = N_("print one JSON object")
WHOSE_PLAY = N_("whose play to review; your own by default")
TRY = N_("play a moment again against bots: 1, 2 or 3, or such as move 57")
ALL_HANDS = N_("show everyone's cards")
FROM_HAND = N_("begin at this hand")
VERIFY = N_("check every deal and move, and exit 1 on a mismatch")
VERSION = N_("print the version")
SYNOPSIS = N_("ono99lan [COMMAND] [OPTIONS]")
# What stands for a flag's value.
PLACEHOLDERS = {
    each.english: each
    for each in (N_("NAME"), N_("CODE"), N_("ADDRESS"), N_("SECONDS"), N_("TABLE"), N_("FILE"), N_("MOMENT"))
}
# All that argparse says by itself here, as it spells it.
OF_ARGPARSE = {
    each.english: each
    for each in (
        N_("usage: "),
        N_("options"),
        N_("positional arguments"),
        N_("show this help message and exit"),
        N_("argument %(argument_name)s: %(message)s"),
        N_("unrecognized arguments: %s"),
        N_("expected one argument"),
        N_("ignored explicit argument %r"),
        N_("invalid %(type)s value: %(value)r"),
    )
}
