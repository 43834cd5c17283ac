"""M4: what a character resists and is vulnerable to, and what that does to a level."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from webapp.rules.merits.harm_types import Level, harm_type_names
from webapp.rules.merits.tracks import merits_of
from webapp.rules.sheet import Character
from webapp.rules.steps import Explained, listed
from webapp.rules.table import SceneAspect, Table

_LOWER = {Level.MAJOR: Level.HIGH, Level.HIGH: Level.MEDIUM}
_HIGHER = {Level.MEDIUM: Level.HIGH, Level.HIGH: Level.MAJOR}


@dataclass(frozen=True)
class Defences:
    """Each type or effect, with where it comes from. The character's own have no source."""

    resists: dict[str, str]
    vulnerable: dict[str, str]


def defences(who: Character, aspects: Sequence[SceneAspect]) -> Defences:
    merits = merits_of(who)
    resists, vulnerable = dict.fromkeys(merits.resists, ""), dict.fromkeys(merits.vulnerable, "")
    usable = [merit for merit in merits.tracks if merit.open]
    for sources in (usable, [aspect for aspect in aspects if who.id in aspect.on]):
        for source in sources:
            for name in source.resists:
                resists.setdefault(name, source.name)
            for name in source.vulnerable:
                vulnerable.setdefault(name, source.name)
    return Defences({name: by for name, by in resists.items() if name not in merits.stripped}, vulnerable)


def types_against(victims: Iterable[Character], table: Table) -> list[str]:
    """The table's harm types, and any other effect (fear) that a victim resists or is open to."""
    names = harm_type_names(table.settings.harm_types)
    for own in (defences(who, table.aspects) for who in victims):
        names += [*own.resists, *own.vulnerable]
    return list(dict.fromkeys(names))


def with_sources(sources: dict[str, str]) -> list[str]:
    return [f"{name} ({source})" if source else name for name, source in sources.items()]


def _sourced(types: Sequence[str], sources: dict[str, str]) -> str:
    return listed(with_sources({name: sources[name] for name in types if name in sources}))


def shifted(level: Level, types: Sequence[str], own: Defences) -> Explained[Level | None]:
    """The level after resistance and vulnerability. None is nothing at all."""
    resisted = bool(types) and all(name in own.resists for name in types)
    exposed = any(name in own.vulnerable for name in types)
    resistance, weakness = _sourced(types, own.resists), _sourced(types, own.vulnerable)
    if resisted and exposed:
        return Explained(level, f"Resistance to {resistance} and vulnerability to {weakness} cancel out.")
    if resisted:
        lower = _LOWER.get(level)
        return Explained(lower, f"Resistance to {resistance} lowers {level} to {lower or 'nothing'}.")
    if exposed and level in _HIGHER:
        return Explained(_HIGHER[level], f"Vulnerability to {weakness} raises {level} to {_HIGHER[level]}.")
    if exposed:
        return Explained(level, f"Vulnerability to {weakness} leaves {level} as it is.")
    if any(name in own.resists for name in types):
        return Explained(level, f"Resistance to {resistance} does not cover the whole hit, so it stays {level}.")
    return Explained(level)
