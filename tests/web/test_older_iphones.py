"""The pages work from iOS 15.4. The WebKit that the tests drive is newer, so this looks for what came later."""

import re

import pytest

from webapp.resources import STATIC

# Each would stop a script, or lose a whole block of styles.
TOO_NEW = {
    ".js": {
        "lookbehind (16.4)": r"\(\?<[=!]",
        "static blocks (16.4)": r"\bstatic\s*\{",
        "AbortSignal.timeout (16) and any (17.4)": r"AbortSignal\.(timeout|any)\(",
        "requestSubmit (16)": r"\.requestSubmit\(",
        "copying array methods (16)": r"\.to(Sorted|Reversed|Spliced)\(",
        "groupBy (17.4)": r"(Object|Map)\.groupBy\(",
        "withResolvers (17.4)": r"Promise\.withResolvers\(",
        "checkVisibility (17.4)": r"\.checkVisibility\(",
        "set operations (17)": r"\.(union|intersection|difference|isSubsetOf)\(",
        "popovers (17)": r"\.(show|hide|toggle)Popover\(",
        "URL.canParse (17) and parse (18)": r"URL\.(canParse|parse)\(",
        "requestIdleCallback": r"requestIdleCallback\(",
    },
    ".css": {
        "nesting (16.5)": r"(?m)^\s*&",
        "ranges in media queries (16.4)": r"@media[^{]*[<>]",
        "container queries (16)": r"@container",
        "light-dark (17.5)": r"light-dark\(",
    },
}


def sources(suffix):
    return "\n".join(path.read_text("utf-8") for path in sorted(STATIC.rglob(f"*{suffix}")))


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_needs_a_later_ios(suffix):
    text = sources(suffix)
    assert [feature for feature, pattern in TOO_NEW[suffix].items() if re.search(pattern, text)] == []


def test_a_symbol_with_alternative_text_comes_after_the_same_symbol_without():
    """Before iOS 17.4 the longer form is dropped, and with it the tick in a box."""
    styles = sources(".css")
    assert re.findall(r'content: ("[^"]*") /', styles) == re.findall(r'content: ("[^"]*");\s*content: \1 /', styles)
