"""A WebKit window, worked by the words that a player sees. Every browser on an iPhone is WebKit."""

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 30
# This machine, under a name that is not a secure context, just as on a phone.
HOST = "[::ffff:127.0.0.1]"

_WHILE_REDRAWING = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
# The first control in view that has this name, or whose name goes on with a hint after it.
_CONTROL = """
const [kinds, wanted] = arguments;
const nameOf = (control) =>
  (control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).innerText).trim().replace(/\\s+/g, " ");
const controls = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(kinds)].filter(
  (control) => control.checkVisibility() && !control.disabled,
);
return controls.find((it) => nameOf(it) === wanted) ?? controls.find((it) => nameOf(it).startsWith(`${wanted} `));
"""
_WORDS = """
const labels = [...document.querySelectorAll("[role=group][aria-label]")].map((it) => it.getAttribute("aria-label"));
return [document.body.innerText, ...labels].join(" ").replace(/\\s+/g, " ");
"""


class Window:
    def __init__(self, driver, port):
        self.driver, self._origin = driver, f"http://{HOST}:{port}"

    def open(self, path):
        self.driver.get(self._origin + path)

    def measure(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def words(self):
        """What the screen says, with each row of boxes as it is read out: "Oilskin cloak, 2 of 5 marked"."""
        return self.measure(_WORDS)

    def until(self, holds, what):
        try:
            return WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, _WHILE_REDRAWING).until(lambda _: holds())
        except TimeoutException:
            raise AssertionError(f"Gave up waiting for {what}. The screen says: {self.words()}") from None

    def sees(self, words):
        self.until(lambda: words in self.words(), f"“{words}”")

    def _use(self, kinds, name, how):
        def attempt():
            if control := self.measure(_CONTROL, kinds, name):
                self.measure("arguments[0].scrollIntoView({ block: 'center' })", control)
                how(control)
            return control

        self.until(attempt, f"a control named “{name}”")

    def tap(self, *names, within=""):
        kinds = f"{within} :is(button, a, summary, [type=radio], [type=checkbox])"
        for name in names:
            self._use(kinds, name, lambda control: control.click())

    def type_in(self, label, text):
        self._use("input, textarea", label, lambda control: control.send_keys(Keys.END, text))
