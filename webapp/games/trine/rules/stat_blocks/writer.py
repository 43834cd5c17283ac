"""T11: a sheet in the game's shorthand, written so that it reads back the same."""

import re
from collections.abc import Sequence
from dataclasses import replace

from webapp.engine.refusal import Refusal
from webapp.games.trine.rules.damage_types import DamageType
from webapp.games.trine.rules.part import Trine
from webapp.games.trine.rules.stat_blocks.attribute_lines import write_attributes
from webapp.games.trine.rules.stat_blocks.gear_values import ValueReader
from webapp.games.trine.rules.stat_blocks.kept_names import reads_as_several
from webapp.games.trine.rules.stat_blocks.notation import written
from webapp.games.trine.rules.stat_blocks.pieces import GearBlock
from webapp.games.trine.rules.stat_blocks.reader import read_with


def _reads_back(line: str, gear: GearBlock, reader: ValueReader) -> bool:
    try:
        blocks = [read_with(reader, line, lenient) for lenient in (False, True)]
    except Refusal:
        return False
    return all([replace(each, implied=None) for each in block.gear] == [gear] for block in blocks)


def _line(gear: GearBlock, reader: ValueReader) -> str:
    quoted = replace(gear, name='"{}"'.format(gear.name.replace('"', '""')))
    line = written(quoted if reads_as_several(gear.name) else gear, reader)
    # Many signs in many names would add up to more than a paste may have.
    is_simple = len(re.findall(r"[^\w '’\"-]", gear.name)) <= 6
    return line if is_simple and _reads_back(line, gear, reader) else f"{written(gear, reader)} [sic]"


def write_sheet(trine: Trine, types: Sequence[DamageType]) -> str:
    armor = (GearBlock(each.name, each.values, "armor", worn=each.worn) for each in trine.armor)
    weapons = (GearBlock(each.name, each.values, "weapons") for each in trine.weapons)
    reader = ValueReader(types)
    return "\n".join((write_attributes(trine), *(_line(gear, reader) for gear in (*armor, *weapons))))
