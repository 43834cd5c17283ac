"""T11: a sheet in the game's shorthand, written so that it reads back the same."""

from collections.abc import Sequence

from webapp.games.trine.rules.damage_types import DamageType
from webapp.games.trine.rules.part import Armor, Trine
from webapp.games.trine.rules.stat_blocks.attribute_lines import write_attributes as write_attributes
from webapp.games.trine.rules.stat_blocks.gear_values import ValueReader, write_values
from webapp.games.trine.rules.stat_blocks.gear_values import read_values as read_values
from webapp.games.trine.rules.stat_blocks.reader import needs_quotes, quoted


def write_sheet(trine: Trine, types: Sequence[DamageType]) -> str:
    lines, reader = [write_attributes(trine)], ValueReader(types)
    for gear in (*trine.armor, *trine.weapons):
        label, rest = "Weapon", f"({write_values(gear.values, types)})"
        if isinstance(gear, Armor):
            label, rest = "Armor", rest if gear.worn else f"{rest}, not worn"
        name = quoted(gear.name) if needs_quotes(label, gear.name, rest, reader) else gear.name
        lines.append(f"{label}: {name} {rest}")
    return "\n".join(lines)
