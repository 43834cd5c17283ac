"""Outside a game's own folders, only the list of games and the migrations name it or its things."""

import re
from pathlib import Path

from webapp.engine import fields
from webapp.games import BOOK

ROOT = Path(__file__).parent.parent
THINGS = (
    "witchgates|carrington|no-dice|stress|injur|poison|vial|antidote|armor|gear|toughness|spirit|stat.block"
    r"|sacrifice|courage|knack|surge|manifestation|concession|aspects?\b|conditions?\b|damage\b|harm\b|(?-i:[TMP]\d+\b)"
)


def naming_a_game():
    """The keys, the records' and the moves' own compound names, and the words that only one game uses."""
    records = [kind for game in BOOK.games.values() for kind in (game.part, *game.extends)]
    shared = {name for kind in records for name in fields.fields_of(kind.__bases__[0])}
    names = {name for kind in records for name in fields.fields_of(kind)} - shared
    names |= {move.do for game in BOOK.games.values() for move in game.moves}
    words = (*(key.removesuffix("s") for key in BOOK.games), *(name for name in names if "_" in name), THINGS)
    return re.compile(f"(?<![a-z0-9])(?:{'|'.join(words)})", re.IGNORECASE)


def test_no_shared_file_names_a_game():
    files = (path for top in ("webapp", "templates", "static") for path in (ROOT / top).rglob("*"))
    sources = [path.relative_to(ROOT) for path in files if path.suffix in (".py", ".html", ".typ", ".css", ".js")]
    own = [path for path in sources if path.parts[1] == "games"]
    shared = [path for path in sources if not {"migrations", "vendor"} & set(path.parts) and path not in own]
    pattern = naming_a_game()

    def found_in(paths):
        return {str(path): found for path in paths if (found := pattern.findall((ROOT / path).read_text("utf-8")))}

    assert len(shared) > 100 and found_in(own)
    assert found_in(shared) == {}
