"""T11: a sheet in the game's shorthand, written so that it reads back the same."""

from collections.abc import Sequence

from webapp.rules.trine.block_reader import needs_quotes, quoted
from webapp.rules.trine.character_blocks import write_attributes as write_attributes
from webapp.rules.trine.damage_types import DamageType
from webapp.rules.trine.gear_values import ValueReader, write_values
from webapp.rules.trine.gear_values import read_values as read_values
from webapp.rules.trine.part import Armor, Trine


def write_sheet(trine: Trine, types: Sequence[DamageType]) -> str:
    lines, reader = [write_attributes(trine)], ValueReader(types)
    for gear in (*trine.armor, *trine.weapons):
        label, rest = "Weapon", f"({write_values(gear.values, types)})"
        if isinstance(gear, Armor):
            label, rest = "Armor", rest if gear.worn else f"{rest}, not worn"
        name = quoted(gear.name) if needs_quotes(label, gear.name, rest, reader) else gear.name
        lines.append(f"{label}: {name} {rest}")
    return "\n".join(lines)
