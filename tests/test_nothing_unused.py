"""Every icon and style is sent to every phone, so none may outlive its use."""

import re

from webapp.resources import ROOT, STATIC

SOURCE = "\n".join(
    path.read_text("utf-8")
    for pattern in ("templates/**/*.html", "webapp/**/*.py", "static/s*/*.js")
    for path in ROOT.glob(pattern)
)


def test_every_vendored_icon_is_drawn_somewhere():
    calls = re.findall(
        r"\b(?:icon|emblem)\((.*?)\) ?(?:[,}]|if |else )|\bHappening\(\s*\".+?\",\s*(\"[\w-]+\")", SOURCE
    )
    drawn = {name for call in calls for name in re.findall(r"[\"']([\w-]+)[\"']", "".join(call))}
    assert {path.stem for path in STATIC.glob("vendor/lucide/*.svg")} - drawn == set()


def test_every_class_in_the_styles_is_named_by_a_template_or_a_script():
    styles = re.sub(r"/\*.*?\*/", "", "".join(path.read_text("utf-8") for path in STATIC.glob("*/*.css")), flags=re.S)
    classes = {
        name for selector in re.findall(r"([^{};]+)\{", styles) for name in re.findall(r"\.([a-z][\w-]*)", selector)
    }
    assert classes - set(re.findall(r"[\w-]+", SOURCE)) == set()
