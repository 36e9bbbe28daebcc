"""Play a match in each browser engine, and measure every state of the page there.

It needs Linux, with chromium, chromium-driver, firefox-esr, geckodriver, webkit2gtk-driver, xvfb, xauth and
dbus-x11. Without fonts-noto-cjk, Firefox reports Chinese text as cut off.
"""

import argparse
import contextlib
import glob
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from environment import enter

NEEDS = {
    "chromium": ("chromium", "chromedriver"),
    "firefox": ("firefox-esr", "geckodriver"),
    "webkit": ("WebKitWebDriver", "dbus-launch"),
}
PATIENCE_SECONDS = 120
# What to press next: a safe card on its turn, or else any that may be played, or else the main button.
NEXT_PRESS = """
const find = (selector) => document.querySelector(selector);
if (find(".new")) return null;
const safe = "[data-card]:is([data-kind=makes], [data-kind=keeps], [data-kind=deflects])";
return find("[data-tone=turn]") ? find(safe) ?? find("[data-kind=loses]") : find(".results #offers .main");
"""
# Gives the result of one of the stage's functions, which Selenium cannot wait for by itself.
CALL = (
    "const [name, value, done] = arguments; window[name](value).then(done, (error) => done([String(error)]));"
)


def open_browser(engine, theme):
    from selenium import webdriver

    if engine == "chromium":
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        # In a namespace of its own it runs as root, which it refuses to do with its sandbox.
        flags = [
            "--headless",
            "--no-sandbox",
            f"--blink-settings=preferredColorScheme={int(theme == 'light')}",
        ]
        for flag in flags:
            options.add_argument(flag)
        return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    if engine == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.add_argument("-headless")
        options.set_preference("layout.css.prefers-color-scheme.content-override", int(theme != "dark"))
        if theme == "large text":
            # It enlarges text alone, as an Android in-app browser does.
            options.set_preference("browser.display.os-zoom-behavior", 2)
            options.set_preference("ui.textScaleFactor", 160)
        return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    os.environ["GTK_THEME"] = "Adwaita:dark" if theme == "dark" else "Adwaita"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def wait_for(browser, script):
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (found := browser.execute_script(script)):
        if time.monotonic() > give_up_at:
            sys.exit(f"It never came: {script}\n{browser.execute_script('return document.body.innerText')}")
        time.sleep(0.05)
    return found


def play_a_match(browser, link, picture):
    from selenium.common import StaleElementReferenceException
    from selenium.webdriver import Keys

    browser.set_window_size(500, 900)
    browser.get(link)
    wait_for(browser, "return document.querySelector('form:not([hidden]) input')").send_keys("Bo", Keys.ENTER)
    has_ended = "document.querySelector('.ended #offers .button:not(.main)')"
    while not browser.execute_script(f"return {has_ended}"):
        target = wait_for(browser, f"return {has_ended} ? document.body : (() => {{{NEXT_PRESS}}})()")
        with contextlib.suppress(StaleElementReferenceException):
            for _ in range(2 if target.get_attribute("data-card") else 1):
                target.click()
        time.sleep(0.1)
    wait_for(browser, "return !document.querySelector('.new')")
    browser.execute_script(f"return {has_ended}").click()
    wait_for(browser, "return document.querySelector('dialog[open] .verdict')")
    browser.save_screenshot(picture)


def save_picture(browser, path):
    """Cut the phone out of the window, for WebKit's own picture of a frame is partly black."""
    from PIL import Image

    edges = "const at = document.querySelector('iframe').getBoundingClientRect();"
    box = browser.execute_script(edges + "return [at.left, at.top, at.right, at.bottom]")
    Image.open(io.BytesIO(browser.get_screenshot_as_png())).crop(box).save(path)


def measure(browser, stage, theme, pictures):
    """Yield each fault. Colours do not depend on the size, nor the layout on the theme."""
    from ono99lan.text.language import language_codes
    from tools.harness.staging import SIZES

    browser.set_window_size(2000, 1250)
    browser.set_script_timeout(PATIENCE_SECONDS)
    browser.get(stage)
    wait_for(browser, "return Boolean(window.sweep)")
    if browser.execute_script("return matchMedia('(prefers-color-scheme: dark)').matches") != (
        theme == "dark"
    ):
        yield f"it would not take the {theme} theme"
    for language, shown_at in zip(language_codes(), SIZES, strict=False):
        browser.execute_async_script(CALL, "load", language)
        for size in SIZES if theme == "light" else SIZES[:2]:
            browser.execute_async_script(CALL, "resize", size)
            faults = browser.execute_async_script(CALL, "sweep", size == SIZES[0])
            yield from (f"{language} {size[0]}x{size[1]} {theme} {each}" for each in faults)
        browser.execute_async_script(CALL, "resize", shown_at)
        for scene in (
            browser.execute_script("return recording.scenes.map(({name}) => name)") if pictures else ()
        ):
            browser.execute_async_script(CALL, "show", scene)
            save_picture(browser, f"{pictures}-{language}-{theme}-{scene}.png")


def drive(engine, link, stage, folder, pictures) -> int:
    """Run inside the namespace of the phones, for Selenium reaches its browser over loopback."""
    faults = []
    for theme in ("light", "dark", "large text") if engine == "firefox" else ("light", "dark"):
        with open_browser(engine, theme) as browser:
            if theme == "light":
                play_a_match(browser, link, os.path.join(folder, f"{engine}-review.png"))
                print(f"{engine} {browser.capabilities['browserVersion']} played a match.", flush=True)
            faults += measure(browser, stage, theme, pictures and os.path.join(folder, engine))
    print(*faults, f"{engine}: {len(faults)} faults of layout or contrast.", sep="\n", flush=True)
    return 1 if faults else 0


def main() -> int:
    enter("selenium", "pytest", "PIL")
    if sys.argv[1:2] == ["--inside"]:
        return drive(*sys.argv[2:])
    from tools.harness import scenes, staging
    from tools.harness.lan import Lan

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "engines", nargs="*", metavar="ENGINE", help=f"any of {', '.join(NEEDS)}; all by default"
    )
    parser.add_argument("--pictures", metavar="FOLDER", help="save a picture of every state there")
    args = parser.parse_args()
    engines = args.engines or [*NEEDS]
    if unknown := set(engines) - set(NEEDS):
        parser.error(f"There is no engine called {unknown.pop()}. Name any of {', '.join(NEEDS)}.")
    needed = ["unshare", "ip", "xvfb-run", *(name for each in engines for name in NEEDS[each])]
    if missing := [name for name in needed if not shutil.which(name)]:
        sys.exit(f"This needs {' and '.join(missing)}. Install that, and try again.")
    recorded, failures = scenes.record(), 0
    with tempfile.TemporaryDirectory() as temporary, contextlib.closing(Lan(Path(temporary))) as lan:
        [phones], folder = lan.add("phones"), os.path.abspath(args.pictures or temporary)
        os.makedirs(folder, exist_ok=True)
        stage = staging.serve(recorded, phones, lan.folder / "stage")
        env = {name: value for name, value in phones.env.items() if not name.lower().endswith("_proxy")}
        for engine in engines:
            [laptop] = lan.add(engine)
            host = laptop.play("host", "--phones", "--auto", "--pace", 0, "--tokens", 1, "--start-at", 2)
            inside = ["--inside", engine, host.hear("phones")["url"], stage, folder, args.pictures or ""]
            screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 2048x1400x24"]
            command = [*phones.prefix, *screen, sys.executable, __file__, *inside]
            failures += subprocess.run(command, env=env | {"HOME": temporary}).returncode != 0
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
