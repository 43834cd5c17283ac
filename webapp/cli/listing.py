"""Finding a table by its name, and listing tables for whoever runs commands on the host."""

from collections import Counter
from datetime import datetime

from webapp.engine.steps import counted, listed
from webapp.engine.values import match_key
from webapp.play.host import Host
from webapp.store import entries, tables

_NAMED_HEROES = 4


def matching(names: dict[str, str], wanted: str | None) -> list[str]:
    if wanted in names:
        return [wanted]
    return [id for id, name in names.items() if wanted is None or match_key(name) == match_key(wanted)]


def _particulars(host: Host, table_id: str) -> str:
    with host.database.reading() as connection:
        stored = tables.load(connection, host.book, table_id)
        latest = next(entries.told(connection, table_id, [stored.revision]), None)
    heroes = [who.name for who in stored.table.characters if who.is_pc]
    if len(heroes) > _NAMED_HEROES:
        heroes[_NAMED_HEROES:] = [counted(len(heroes) - _NAMED_HEROES, "other")]
    played = f"last played {datetime.fromtimestamp(latest.at):%Y-%m-%d %H:%M}" if latest else "never played"
    return f"{played}; session {stored.table.clock.session}; {listed(heroes) if heroes else 'no heroes'}"


def lines(host: Host, names: dict[str, str]) -> list[str]:
    """Tables that share a name are told apart by when they were played, and by whom."""
    sharing = Counter(map(match_key, names.values()))
    return [
        f"{id}  {name}" + (f"  ({_particulars(host, id)})" if sharing[match_key(name)] > 1 else "")
        for id, name in sorted(names.items(), key=lambda pair: match_key(pair[1]))
    ]
