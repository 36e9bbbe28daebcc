"""Five phones in five languages at one table, on the smallest screen."""

from ono99lan.text import actions, advice, screen, screen_table
from ono99lan.text import phone as say
from ono99lan.text.language import _, language_codes, sentences, speaking
from ono99lan.text.review import REVIEW
from ono99lan.wire.fallback_text import REFUSALS
from tests.lan.test_phones import is_on_turn, move
from tools.harness.browser import SIDEWAYS, SMALL

LOCALES = {"en": "tlh", "es": "es-MX", "zh": "zh-CN"}
TRY_EACH = """async ([place, room, texts]) => {
    const { fit } = await import("./dom.js");
    const box = document.querySelector(room);
    return texts.filter((text) => {
        document.querySelector(place).textContent = text;
        fit(box);
        return box.scrollHeight > box.clientHeight + 3 || box.scrollWidth > box.clientWidth + 1;
    });
}"""


def cut_off(phone):
    found = []
    for size in (SIDEWAYS, SMALL):
        phone.resize(size)
        found += phone.overflowing() + phone.clipped()
    return found


def longest_texts():
    """Each list with the place that shows it, and the box that it has to fit."""
    card = _("Minus Ten")
    facts = dict.fromkeys(("total", "other_total", "room", "last_fit", "points", "other_points"), 88)
    facts |= {"card": card, "other": card, "follow": 12, "other_follow": 12, "rescues": 3}
    cost = _("Playing {card} adds {cost}% risk.", card=card, cost=12)
    news = [
        sentences(_("Hint: play {cards}.", cards=card), each(**facts), cost)
        for each in advice.REASONS.values()
    ]
    news += [*map(_, REFUSALS.values()), say.page_words()["words"]["stillLooking"], screen_table.SEAT_ASKED()]
    news += [sentences(screen_table.GOAL(), say.TAP_TO_PLAY()), screen_table.PASS_TWO_ON(cards=card)]
    banners = [actions.HOST_GONE, actions.STILL_NO_HOST, actions.STALLED, actions.BOT_PLAYS_FOR_YOU]
    banners += [screen.STARTS_BY_ITSELF, screen_table.TAKE_A_CARD, *screen_table.YOUR_TURN_BY_STEP.values()]
    return [
        ["#news", "#news", news],
        ["#banner-text", "#banner", [each() for each in banners]],
        [".outcome", ".outcome", [each(total=100) for each in screen_table.OUTCOMES.values()]],
    ]


def cut_off_in_dialogs(phone):
    found = []
    for labels in ([screen.CHAT], [screen.MENU], [screen.MENU, screen.RULES], [screen.MENU, actions.LEAVE]):
        for label in labels:
            phone.page.get_by_role("button", name=label(), exact=True).dispatch_event("click")
        phone.see(r"\S", "#dialog-body")
        found += [each for each in cut_off(phone) if each not in ("P", "H3")]  # the rules scroll
        phone.page.keyboard.press("Escape")
    return found


def test_each_phone_has_its_browsers_language_and_nothing_is_cut_off(lan, browser):
    [ann] = lan.add("Ann")
    host = ann.play(
        "host", "--phones", "--auto", "--pace", 0, "--match", "single", "--bots", 2, "--language", "de"
    )
    link, phones, cut = host.hear("phones")["url"], {}, {}

    def check(code, more=()):
        cut.setdefault(code, set()).update([*more, *cut_off(phones[code])])

    for code in language_codes()[:5]:
        phone = phones[code] = browser.phone(locale=LOCALES.get(code, code))
        with speaking(code):
            phone.page.goto(link)
            phone.page.get_by_label(screen.ASK_NAME()).fill(code)
            check(code)
            phone.page.keyboard.press("Enter")
            phone.see(screen.WAITING_FOR_START(name="Ann"))
            assert phone.page.get_attribute("html", "lang") == code
            check(code)
    host.type("start")
    seen = set()

    def play_a_round():
        for code, phone in phones.items():
            if is_on_turn(phone, host):
                if code not in seen:
                    seen.add(code)
                    with speaking(code):
                        check(code, cut_off_in_dialogs(phone))
                        for texts in longest_texts():
                            cut[code].update(phone.page.evaluate(TRY_EACH, texts))
                cut[code].update(phone.clipped())
                move(phone, host)
        return host.view["phase"] == "over"

    phones["en"].until(play_a_round)
    for code, phone in phones.items():
        with speaking(code):
            phone.see(REVIEW(), "#offers")
            check(code)
    assert seen and {code: texts for code, texts in cut.items() if texts} == {}

    phone = phones["zh"]
    phone.page.locator("#open-menu").tap()
    phone.page.locator("select").select_option(label="Français")
    with speaking("fr"):
        phone.see(REVIEW(), "#offers")
        phone.page.evaluate("localStorage.clear()")
        phone.page.reload()
        phone.see(REVIEW(), "#offers")
    assert [each["status"] for each in host.view["players"]].count("here") == 6
