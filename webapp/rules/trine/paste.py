"""T11: putting stat blocks onto a sheet."""

from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.rules.action import OnOne
from webapp.rules.settings import Part
from webapp.rules.sheet import Character
from webapp.rules.steps import listed, titled
from webapp.rules.trine.attributes import Aspect
from webapp.rules.trine.damage import trine_of
from webapp.rules.trine.damage_types import is_in_play
from webapp.rules.trine.part import Armor, Trine, Weapon
from webapp.rules.trine.pieces import Into
from webapp.rules.trine.soundness import settled
from webapp.rules.trine.stat_blocks import CharacterBlock, GearBlock, read_lines
from webapp.rules.turn import Turn
from webapp.rules.values import Text, at_most, record

GearKinds = Annotated[tuple[Into, ...], at_most(120)]


@record
class Paste(OnOne):
    do: ClassVar[str] = "paste"
    text: Text
    into: Into = "armor"
    gear_kinds: GearKinds = ()
    """What each piece of gear is, in turn, whatever the text says."""

    def apply(self, turn: Turn) -> None:
        who = turn.in_play(self.who, Part.TRINE)
        kinds = iter(self.gear_kinds)
        for block in read_lines(self.text, turn.settings.damage_types):
            if isinstance(block, CharacterBlock):
                who = turn.change(who, trine=_with_attributes(turn, who, block))
                continue
            who = turn.change(who, trine=_with_gear(turn, who, block, next(kinds, block.into or self.into)))
            for name in block.values:
                if not is_in_play(name, turn.settings.damage_types):
                    turn.say(who, f"Warning: {titled(name)} is not in play at this table.", "T10")


def _with_attributes(turn: Turn, who: Character, block: CharacterBlock) -> Trine:
    trine = settled(replace(trine_of(who), base=block.base, rank=block.rank or trine_of(who).rank))
    for aspect in Aspect:
        values = [f"{each.label} {value}" for each in aspect.attributes if (value := block.base[each]) is not None]
        turn.say(who, f"{who.name}'s {aspect.label}: {', '.join(values) or 'three dashes'}.", "T11")
        printed, score = block.printed_scores.get(aspect), trine.score(aspect)
        if printed not in (None, score):
            warning = f"Warning: the block gives {aspect.label} a score of {printed}, but its values make {score}."
            turn.say(who, warning, "T2")
    return trine


def _with_gear(turn: Turn, who: Character, block: GearBlock, into: Into) -> Trine:
    trine, id = trine_of(who), turn.context.new_id()
    values = listed(f"{titled(name)} {amount}" for name, amount in block.values.items())
    if into == "armor":
        turn.say(who, f"{who.name} {'wears' if block.worn else 'carries'} {block.name} as armor: {values}.", "T11")
        armor = Armor(id=id, name=block.name, worn=block.worn, against=block.values)
        return replace(trine, armor=(*trine.armor, armor))
    turn.say(who, f"{who.name} carries {block.name} as a weapon: {values}.", "T11")
    return replace(trine, weapons=(*trine.weapons, Weapon(id=id, name=block.name, deals=block.values)))
