"""Five phones in five languages at one table, on the smallest screen."""

from ono99lan.player.seat import presentation
from ono99lan.text import advice
from ono99lan.text.language import _, language_codes, language_of, sentences
from ono99lan.text.shared import ASK_NAME
from ono99lan.text.table_status import OUTCOMES
from ono99lan.ui.web.words import page_words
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


def longest_texts(language):
    """Each list with the place that shows it, and the box that it has to fit."""
    card = _("Minus Ten")
    facts = dict.fromkeys(("total", "other_total", "room", "last_fit", "points", "other_points"), 88)
    facts |= {"card": card, "other": card, "follow": 12, "other_follow": 12, "rescues": 3}
    cost = _("Playing {card} adds {cost}% risk.", card=card, cost=12)
    news = [
        sentences(_("Hint: play {cards}.", cards=card), each(**facts), cost)
        for each in advice.REASONS.values()
    ]
    news += [*map(_, REFUSALS.values()), page_words(language)["words"]["stillLooking"]]
    news += [_("The host has been asked. A seat can be given between hands.")]
    news += [sentences(presentation._GOAL, presentation.HOW_TO_PLAY["touch"])]
    news += [_("Play two cards, or pass them on to the next player with your {cards}.", cards=card)]
    banners = [
        _("The host is gone for now. Looking for the table…"),
        _("Still no host. Check your Wi-Fi, and wait."),
        _("Too many players are away. Waiting for them."),
        _("A bot is playing for you, until you are back."),
        _("The match starts when enough players are here and ready."),
        _("TAKE A CARD from the draw pile"),
        *presentation._YOUR_TURN.values(),
    ]
    return [
        ["#news", "#news", [*map(language.render, news)]],
        ["#banner-text", "#banner", [*map(language.render, banners)]],
        [".outcome", ".outcome", [language.render(each(total=100)) for each in OUTCOMES.values()]],
    ]


def said(code, english, **facts):
    return language_of(code).render(_(english, **facts))


def cut_off_in_dialogs(phone, code):
    found = []
    for labels in (["Chat"], ["Menu"], ["Menu", "Rules"], ["Menu", "Leave"]):
        for label in labels:
            phone.page.get_by_role("button", name=said(code, label), exact=True).dispatch_event("click")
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
        phone.page.goto(link)
        phone.page.get_by_label(language_of(code).render(ASK_NAME)).fill(code)
        check(code)
        phone.page.keyboard.press("Enter")
        phone.see(said(code, "Waiting for {name} to start.", name="Ann"))
        assert phone.page.get_attribute("html", "lang") == code
        check(code)
    host.type("start")
    seen = set()

    def play_a_round():
        for code, phone in phones.items():
            if is_on_turn(phone, host):
                if code not in seen:
                    seen.add(code)
                    check(code, cut_off_in_dialogs(phone, code))
                    for texts in longest_texts(language_of(code)):
                        cut[code].update(phone.page.evaluate(TRY_EACH, texts))
                cut[code].update(phone.clipped())
                move(phone, host)
        return host.view["phase"] == "over"

    phones["en"].until(play_a_round)
    for code, phone in phones.items():
        phone.see(said(code, "Review"), "#offers")
        check(code)
    assert seen and {code: texts for code, texts in cut.items() if texts} == {}

    phone = phones["zh"]
    phone.page.locator("#open-menu").tap()
    phone.page.locator("select").select_option(label="Français")
    phone.see(said("fr", "Review"), "#offers")
    phone.page.reload()
    phone.see(said("fr", "Review"), "#offers")
    assert [each["status"] for each in host.view["players"]].count("here") == 6
