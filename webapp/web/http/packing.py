"""Making the scripts and the styles small as they are served, so that there is no build step."""

import re
from collections.abc import Iterator, Mapping

from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Text

from webapp.engine.values import repeated

_IMPORT = re.compile(r'^import (?:[^;"]+ from )?"\./(\w+\.js)";', re.MULTILINE)
_WHOLE_IMPORT = re.compile(r'^import \* as (\w+) from "\./(\w+\.js)";', re.MULTILINE)
_FUNCTION = re.compile(r"^export ((?:async )?function) (\w+)", re.MULTILINE)
_VALUE = re.compile(r"^export (?:const|let) (\w+)", re.MULTILINE)
_RUN_TOGETHER = re.compile(r"[\w$]{2}|\+\+|--|/[\w/*]")
_KEPT_IN_STYLES = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*')|/\*.*?\*/""", re.DOTALL)


def _in_order(name: str, modules: Mapping[str, str], seen: set[str]) -> Iterator[str]:
    """As a browser would run them: each after those that it imports."""
    if name not in seen:
        seen.add(name)
        for imported in _IMPORT.findall(modules[name]):
            yield from _in_order(imported, modules, seen)
        yield name


def joined_modules(modules: Mapping[str, str], main: str) -> str:
    """Each module becomes a block, which keeps its own names to itself and sets the shared ones that it exports."""
    whole = {name: alias for source in modules.values() for alias, name in _WHOLE_IMPORT.findall(source)}
    shared, blocks = list(whole.values()), []
    for name in _in_order(main, modules, set()):
        source = _IMPORT.sub("", modules[name])
        functions = [function for _, function in _FUNCTION.findall(source)]
        exports = functions + _VALUE.findall(source)
        shared += exports
        # A function is still declared, under a second name, so that it can be used above the place where it stands.
        hoisted = "".join(f"{function}={function}$;" for function in functions)
        blocks.append("{" + hoisted + _VALUE.sub(r"\1", _FUNCTION.sub(r"\1 \2$", source)) + "}")
        if name in whole:
            blocks.append(f"{whole[name]}={{{','.join(exports)}}};")
    if twice := repeated(shared):
        raise NameError(f"Two scripts export “{twice}”. They are served as one, so rename one of the two.")
    return f"let {','.join(shared)};{''.join(blocks)}"


def bare_script(source: str) -> str:
    """Without comments, or the space that means nothing. A line break stays wherever it could end a statement."""
    kept, gap = [";"], ""
    for kind, text in JavascriptLexer().get_tokens(source):
        if kind in Comment or (kind in Text and not text.strip()):
            gap += text
        elif text:
            last = kept[-1][-1]
            if "\n" in gap and last not in ";,{([" and text[0] not in ".})]":
                kept.append("\n")
            elif gap and _RUN_TOGETHER.fullmatch(last + text[0]):
                kept.append(" ")
            kept.append(text)
            gap = ""
    return "".join(kept[1:])


def bare_styles(source: str) -> str:
    """Without comments, or the space that means nothing. Strings stay as they are."""
    pieces = _KEPT_IN_STYLES.split(_KEPT_IN_STYLES.sub(lambda found: found[1] or "", source))
    for n in range(0, len(pieces), 2):
        pieces[n] = re.sub(r" ?([{};,>]) ?|([:(]) | (\))", r"\1\2\3", re.sub(r"\s+", " ", pieces[n])).replace(";}", "}")
    return "".join(pieces)
