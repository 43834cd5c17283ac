import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from werkzeug.http import parse_options_header

from webapp.web.http.downloads import download


def disposition(name):
    return download(b"{}", name, "json", "application/json").headers["Content-Disposition"]


def saved_as(name):
    return parse_options_header(disposition(name))[1]["filename"]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Ada Quill", "Ada Quill.json"),
        ("李小龍 🐉", "李小龍 🐉.json"),
        ('../The "Eel": a/b\\c?', "The Eel a b c.json"),
        ("two\r\nlines\u202e", "two lines.json"),
        (" ... ", "Scarbook.json"),
        ("NUL", "Scarbook NUL.json"),
        ("龍" * 120, "龍" * 50 + ".json"),
    ],
)
def test_a_file_is_named_after_the_text_as_nearly_as_is_safe(name, file):
    assert saved_as(name) == file


def test_older_clients_get_the_name_without_its_accents():
    assert disposition("Zoë") == "attachment; filename=\"Zoe.json\"; filename*=UTF-8''Zo%C3%AB.json"


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(), max_size=300))
def test_any_text_makes_one_plain_header_and_one_short_file_name(name):
    assert disposition(name).isascii()
    assert disposition(name).isprintable()
    assert not set(saved_as(name)) & set('/\\:"')
    assert len(saved_as(name).encode()) < 200
