"""The scripts and the styles mean the same once they have been made small."""

import pytest

from webapp.web.http.packing import bare_script, bare_styles, joined_modules


@pytest.mark.parametrize(
    ("source", "bare"),
    [
        ('const a = "x  // y"; // Why.\n/** More. */\nlet b = a + +a;', 'const a="x  // y";let b=a+ +a;'),
        (
            "items.map((each) => each.replace(/ \\d+$/, `${a}  b`));",
            "items.map((each)=>each.replace(/ \\d+$/,`${a}  b`));",
        ),
        ("let a = 1\nlet b = a * 2", "let a=1\nlet b=a*2"),
    ],
)
def test_a_script_loses_only_comments_and_idle_space(source, bare):
    assert bare_script(source) == bare


def test_styles_keep_their_strings_and_the_spaces_that_select_or_add():
    source = '/* It\'s so. */\n.a :is(b, c) > d {\n  content: "a, /* b */ ;}";\n  top: calc(1px + 2em);\n}\n'
    assert bare_styles(source).strip() == '.a :is(b,c)>d{content:"a, /* b */ ;}";top:calc(1px + 2em)}'


def test_two_scripts_may_not_export_one_name():
    modules = {"main.js": 'import "./other.js";\nexport const tap = 1;', "other.js": "export function tap() {}"}
    with pytest.raises(NameError, match="Two scripts export “tap”"):
        joined_modules(modules, "main.js")
