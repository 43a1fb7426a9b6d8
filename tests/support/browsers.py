"""Headless browsers for pages on disk, and a reader who can use either."""

import shutil
import time
from contextlib import contextmanager

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FIREFOX, GECKODRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DESKTOP, PHONE = 1280, 360
PATIENCE_S = 20


@contextmanager
def chromium():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[*OFFLINE, "--disable-gpu", "--no-first-run"]
        )
        yield browser
        browser.close()


@contextmanager
def visiting(browser, file, width=DESKTOP, address="", **options):
    """A page of Chromium. The visit fails on a console error, a network request, or a page wider than its window.

    A new window takes longer than most tests, so all visits with no options share the first.
    """
    shared = browser.contexts[0].pages[0] if browser.contexts else browser.new_page(offline=True)
    page = browser.new_page(offline=True, **options) if options else shared
    faults, requests = [], []
    listeners = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(error.message),
        "request": lambda request: requests.append(request.url),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    try:
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(file.as_uri() + address)
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    finally:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        if page is shared:
            page.goto("about:blank")
        else:
            page.close()
        assert faults == [], faults
    assert {url.partition("#")[0] for url in requests if not url.startswith("blob:")} == {file.as_uri()}


@contextmanager
def firefox():
    """Playwright cannot drive a distribution's own build, so Selenium does."""
    if not (FIREFOX and GECKODRIVER):
        pytest.skip("Firefox and geckodriver are not both on the PATH")
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    # With the driver's path given, Selenium downloads nothing.
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:
        driver.set_window_size(DESKTOP, 900)
        yield driver


class Reader:
    """Types, clicks and looks, with real key presses and clicks. What is hidden is not seen."""

    def shown(self, selector):
        script = """(selector) => [...document.querySelectorAll(selector)]
          .filter((one) => one.checkVisibility())
          .map((one) => one.innerText ?? one.textContent)"""
        return [" ".join(text.split()) for text in self.run(script, selector)]

    def sees(self, selector, *texts):
        """Waits until the elements read exactly so."""
        self._until(lambda: self.shown(selector), lambda seen: seen == list(texts))

    def sees_in(self, selector, *texts):
        self._until(lambda: " ".join(self.shown(selector)), lambda seen: all(text in seen for text in texts))

    def finds(self, query, title):
        self.type(query)
        self.press("Enter")
        self.sees("#result h2", title)

    @property
    def address(self):
        return self.run("() => decodeURIComponent(location.hash)", None)

    def back(self):
        self.run("() => history.back()", None)

    def _until(self, look, is_right):
        deadline = time.monotonic() + PATIENCE_S
        while not is_right(seen := look()):
            assert time.monotonic() < deadline, seen
            time.sleep(0.05)


class ChromiumReader(Reader):
    def __init__(self, page):
        self.page = page

    def run(self, script, argument):
        return self.page.evaluate(script, argument)

    def type(self, text):
        """Over what is in the search box."""
        self.page.click("#query")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def press(self, key):
        self.page.keyboard.press(key)

    def click(self, selector, text=None):
        found = self.page.locator(selector)
        (found.get_by_text(text, exact=True) if text else found).locator("visible=true").first.click()


class FirefoxReader(Reader):
    def __init__(self, driver):
        self.driver = driver

    def run(self, script, argument):
        return self.driver.execute_script(f"return ({script})(arguments[0])", argument)

    def type(self, text):
        self.click("#query")
        self.run("() => document.activeElement.select()", None)
        self.driver.switch_to.active_element.send_keys(text)

    def press(self, key):
        from selenium.webdriver import Keys

        self.driver.switch_to.active_element.send_keys({"Enter": Keys.ENTER, "ArrowDown": Keys.DOWN}[key])

    def click(self, selector, text=None):
        script = """([selector, text]) => {
          const all = [...document.querySelectorAll(text ? `${selector} :is(a, button)` : selector)];
          const found = all.find((one) => one.checkVisibility() && (!text || one.textContent === text));
          found.scrollIntoView({ block: "center" });
          return found;
        }"""
        self.run(script, [selector, text]).click()
