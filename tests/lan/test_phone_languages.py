"""The page in each language."""

from ono99lan.text.language import _, language_of


def said(code, english, **facts):
    return language_of(code).render(_(english, **facts))


def test_a_phone_has_its_browsers_language_until_another_is_chosen(lan, browser):
    [ann] = lan.add("Ann")
    host = ann.play("host", "--phones", "--language", "de")
    link = host.hear("phones")["url"]
    for code, locale in {"en": "tlh", "es": "es-MX", "zh": "zh-CN"}.items():
        phone = browser.phone(locale=locale)
        phone.page.goto(link)
        phone.page.get_by_label(said(code, "What should the other players call you?")).fill(code)
        phone.page.keyboard.press("Enter")
        phone.see(said(code, "Waiting for {name} to start.", name="Ann"))
        assert phone.page.get_attribute("html", "lang") == code
    phone.page.locator("#open-menu").tap()
    phone.page.locator("select").select_option(label="Français")
    phone.see(said("fr", "Players"), "#offers")
    phone.page.reload()
    phone.see(said("fr", "Players"), "#offers")
    assert [each["status"] for each in host.view["players"]] == ["here"] * 4
