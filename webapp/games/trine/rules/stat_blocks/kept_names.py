"""T11: the two ways in which a line says that a name is to be kept as it stands, whatever is in it."""

import re

from webapp.engine.values import MAX_NAME

PIECE_END = re.compile(
    r"""
    (?: [(（] (?=[^()（）/,]*\d) (?=[^()（）/,]*[^\W\d]) [^()（）]* [)）]  # Sabre (S2)
      | \d\ ? [(（] [^\W\d] [^()（）\d]* [)）]                             # Damage 2 (Mind)
      | [)）] (?=\ ?[,;])                                                  # B4(5/3/4),
    ) (?:,?\ ?not\ worn)?+
    (?!\ ?[(（])  # With more parentheses straight after, these were part of a name.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LABEL = r"(?P<label>(?i:\**(?:armou?r|weapon)s?\** ?[:：]\** ?))"
_REST = r"(?P<rest> \([^()]*\)(?:, not worn)?)"
_SIC = re.compile(rf"{_LABEL}(?P<name>.{{1,{MAX_NAME}}}){_REST} \[sic\]")
_QUOTED = re.compile(rf'{_LABEL}"(?P<name>(?:[^"]|""){{1,{MAX_NAME}}})"{_REST}')


def reads_as_several(name: str) -> bool:
    """Only around such a name are quotes not part of it."""
    return len(PIECE_END.findall(f"{name} (S1)")) > 1


def set_aside(line: str) -> tuple[str, str]:
    """The line with a harmless stand-in for a name that is to be kept, and that name. Most lines have none."""
    spaced = " ".join(line.split())
    if found := _SIC.fullmatch(spaced):
        name = found["name"]
    elif not ((found := _QUOTED.fullmatch(spaced)) and reads_as_several(name := found["name"].replace('""', '"'))):
        return line, ""
    return f"{found['label']}Piece{found['rest']}", name.strip()
