"""M4: what a character resists and is vulnerable to, and what that does to a level."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import Explained, listed
from webapp.engine.table import Table
from webapp.engine.values import match_key
from webapp.games.merits.rules.aspects import Scene, SceneAspect
from webapp.games.merits.rules.harm_types import Level, harm_type_names
from webapp.games.merits.rules.house_rules import house
from webapp.games.merits.rules.part import Merit, Merits

_LOWER = {Level.MAJOR: Level.HIGH, Level.HIGH: Level.MEDIUM}
_HIGHER = {Level.MEDIUM: Level.HIGH, Level.HIGH: Level.MAJOR}


class Sources(Mapping[str, str]):
    """Each type or effect, however it is typed, with the first source of it. The character's own have none."""

    def __init__(self, given: Iterable[tuple[Iterable[str], str]], stripped: Iterable[str] = ()) -> None:
        self._found: dict[str, tuple[str, str]] = {}
        for names, source in given:
            for name in names:
                self._found.setdefault(match_key(name), (name, source))
        for name in stripped:
            self._found.pop(match_key(name), None)

    def __getitem__(self, name: str) -> str:
        return self._found[match_key(name)][1]

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self._found.values())

    def __len__(self) -> int:
        return len(self._found)


@dataclass(frozen=True)
class Defences:
    resists: Sources
    vulnerable: Sources


def defences(who: Character, aspects: Sequence[SceneAspect]) -> Defences:
    merits = Merits.of(who)
    sources: list[Merit | SceneAspect] = [merit for merit in merits.tracks if merit.open]
    sources += (aspect for aspect in aspects if who.id in aspect.on)
    return Defences(
        Sources([(merits.resists, ""), *((each.resists, each.name) for each in sources)], merits.stripped),
        Sources([(merits.vulnerable, ""), *((each.vulnerable, each.name) for each in sources)]),
    )


def types_against(victims: Iterable[Character], table: Table) -> list[str]:
    """The table's harm types, and any other effect (fear) that a victim resists or is open to."""
    names = harm_type_names(house(table).harm_types)
    others = (defences(who, Scene.of(table).aspects) for who in victims)
    return [*names, *Sources((((*own.resists, *own.vulnerable), "") for own in others), stripped=names)]


def known_types(
    draft: Draft, types: Sequence[str], victims: Iterable[Character], also: Iterable[str] = ()
) -> tuple[str, ...]:
    """The types as the table spells them. `also` are those of a stored attack, which stand whatever they are."""
    # Accepting an effect would tell the sender that a sheet which they cannot see resists it.
    in_sight = (who for who in victims if not draft.is_held(who) or who.shown_to_players == "everything")
    known = {match_key(name): name for name in (*also, *types_against(in_sight, draft.table))}
    for name in types:
        if match_key(name) not in known:
            raise Refusal(f"“{name}” is not a harm type at this table.", "M3")
    return tuple(dict.fromkeys(known[match_key(name)] for name in types))


def with_sources(sources: Mapping[str, str]) -> list[str]:
    return [f"{name} ({source})" if source else name for name, source in sources.items()]


def _sourced(types: Sequence[str], sources: Mapping[str, str]) -> str:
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
