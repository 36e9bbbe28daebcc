"""Sentences and labels that are shown in more than one place."""

from ono99lan.text.language import N_, _, pgettext

# Translators: whoever chose your language by mistake has to find this again.
LANGUAGE = _("Language")
LANGUAGE_HELP = _("It is yours alone. The others at a table keep their own.")
# Translators: name your own language here.
NOW_SPOKEN = _("The game now speaks English to you.")
ASK_NAME = _("What should the other players call you?")
INVITE = _("Friends start ono99lan and pick this table.")
ADD_COMPANION_HELP = _(
    "Somebody else plays at this laptop. Each player's cards stay covered until their turn."
)
JOIN_THE_QUEUE = _("Join the queue")
KEPT = _("The unfinished match stays in My matches.")
AWAITING_PLAYERS = N_("Everyone who is still in is away. Waiting for {names}.")
PASS_TO = N_("Pass to {name}. {name}, press Enter to see your cards.")
HANDS_UNKNOWN = _("The cards of this hand are not shown: it may still be in play, or was dealt afresh.")
DRAW_PILE = pgettext("under a pile, in 9 cells", "draw pile")
# These travel in English, so that each person can read them in their own language.
# Each has a picture, for the phones.
PHRASES = {
    N_("Hi!"): "👋",
    N_("Good luck!"): "🍀",
    N_("Oh no!"): "😱",
    N_("Phew!"): "😅",
    N_("Ha ha!"): "😂",
    N_("Well played"): "👏",
}

NOT_ENCRYPTED = _("A phone's link is not encrypted, and this computer could see its cards.")
NO_NETWORK = _("This computer is on no network, so no phone can reach it. Join a Wi-Fi, or a hotspot.")
IPV6_ONLY = _(
    "This hotspot has only IPv6, so nobody can reach this computer. Use a Wi-Fi, or another phone's hotspot."
)
NO_PHONE_YET = N_(
    "No phone yet. Turn its mobile data off. On Android, allow Nearby devices. In Safari, go past "
    "the warning. For a firewall (port {port}), run ono99lan doctor."
)
SEAT_CLAIMED = N_(
    "Somebody asks for {name}'s seat, from another device. Whoever gets it sees {name}'s cards."
)
NAMESAKE_AWAY = N_("{name} has a seat at this table, and is away.")
SCAN_THE_CODE = _("With the phone on this Wi-Fi, scan this with its camera.")
ARRIVING = _("Somebody is still typing their name, on a phone.")
