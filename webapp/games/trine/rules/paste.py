"""T11: putting a stat block onto a sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.engine.action import OnOne
from webapp.engine.cast import AddCharacter
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import counted, listed, titled
from webapp.engine.values import Repeating, Text, find, match_key, record, swapped, without
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import is_in_play
from webapp.games.trine.rules.house_rules import house
from webapp.games.trine.rules.invariants import settled
from webapp.games.trine.rules.part import Armor, Gear, Trine, Weapon
from webapp.games.trine.rules.stat_blocks.attribute_lines import CharacterBlock
from webapp.games.trine.rules.stat_blocks.copied_text import excerpt
from webapp.games.trine.rules.stat_blocks.labels import Into
from webapp.games.trine.rules.stat_blocks.pieces import GearBlock
from webapp.games.trine.rules.stat_blocks.reader import MAX_PIECES, StatBlock, read_block

MAX_COPIES = 6
"""More than this is ammunition, which would bury the sheet."""
MAX_SKIPS_TOLD = 12

# A list of bare words would be read as a set, and lose its repeats.
GearKinds = Annotated[tuple[Into, ...], Repeating(max_length=MAX_PIECES)]


@record
class Paste(OnOne):
    do: ClassVar[str] = "paste"
    text: Text
    into: Into | None = None
    """For gear with no label. Left out, that is armor unless its own words say otherwise."""
    gear_kinds: GearKinds = ()
    """What each piece of gear is, in turn, whatever the text says."""
    replace: bool = False
    """Whether a piece replaces its namesake on the sheet."""
    lenient: bool = False
    """Whether even the plain shorthand may have labels, remarks and prose that are no part of a name."""

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Trine)
        block, said = read_block(self.text, house(draft).damage_types, self.lenient), len(draft.steps)
        if block.character:
            who = draft.change(who, trine=_with_attributes(draft, who, block.character, changes_only=self.replace))
        on_sheet = Trine.of(who) if self.replace else Trine()
        pieces = [
            replace(gear, into=into)
            for gear, into in zip(block.gear, self._kinds(block.gear, on_sheet), strict=True)
            for _ in range(gear.count if 1 <= gear.count <= MAX_COPIES else 1)
        ]
        for gear, namesake in zip(pieces, _namesakes(pieces, on_sheet), strict=True):
            who = draft.change(who, trine=_with_gear(draft, who, gear, namesake))
        if len(draft.steps) == said:
            draft.say(who, f"{who.name}'s sheet already has all of this.", "T11")
        for remark in _left_out(block, who):
            draft.say(who, remark)

    def _kinds(self, gear: Sequence[GearBlock], on_sheet: Trine) -> Sequence[Into]:
        if self.gear_kinds and len(self.gear_kinds) != len(gear):
            given = counted(len(self.gear_kinds), "kind")
            raise Refusal(f"The text has {counted(len(gear), 'piece')} of gear, but comes with {given}.", "T11")
        return self.gear_kinds or [each.into or self.into or kind_of(each, on_sheet) or "armor" for each in gear]


@record
class WithStatBlock(AddCharacter):
    """A new character may come with a stat block."""

    stat_block: Text = ""
    gear_kinds: GearKinds = ()
    lenient: bool = False

    def arrived(self, draft: Draft, who: Character) -> None:
        super().arrived(draft, who)
        if self.stat_block.strip():
            Paste(who=who.id, text=self.stat_block, gear_kinds=self.gear_kinds, lenient=self.lenient).apply(draft)


def kind_of(gear: GearBlock, on_sheet: Trine) -> Into | None:
    """What the text says that a piece is, or else what its namesake on the sheet is."""
    key = match_key(gear.name)
    kinds = {_kind(each) for each in (*on_sheet.armor, *on_sheet.weapons) if match_key(each.name) == key}
    return gear.into or (kinds.pop() if len(kinds) == 1 else gear.implied)


def _kind(gear: Gear) -> Into:
    return "armor" if isinstance(gear, Armor) else "weapons"


def _namesakes(pieces: Sequence[GearBlock], trine: Trine) -> list[Gear | None]:
    """Each piece on the sheet is replaced once at most, and by the piece that is most like it."""
    free: dict[str, list[Gear]] = {}
    for gear in (*trine.armor, *trine.weapons):
        free.setdefault(match_key(gear.name), []).append(gear)
    found: list[Gear | None] = [None] * len(pieces)
    for least in (2, 1, 0):
        for n, piece in enumerate(pieces):
            namesakes = [] if found[n] else free.get(match_key(piece.name), [])
            if like := next((each for each in namesakes if _likeness(piece, each) >= least), None):
                found[n] = like
                namesakes.remove(like)
    return found


def _likeness(piece: GearBlock, gear: Gear) -> int:
    same = piece.values == gear.values and (not isinstance(gear, Armor) or piece.worn == gear.worn)
    return 0 if piece.into != _kind(gear) else 2 if same else 1


def _with_attributes(draft: Draft, who: Character, block: CharacterBlock, changes_only: bool) -> Trine:
    old = Trine.of(who)
    trine = settled(replace(old, base=block.base, rank=block.rank or old.rank))
    if changes_only and trine.rank != old.rank:
        draft.say(who, f"{who.name}'s rank header is {trine.rank}.", "T11")
    for aspect in Aspect:
        values = [f"{each.label} {value}" for each in aspect.attributes if (value := block.base[each]) is not None]
        if not changes_only or any(old.base[each] != trine.base[each] for each in aspect.attributes):
            draft.say(who, f"{who.name}'s {aspect.label}: {', '.join(values) or 'three dashes'}.", "T11")
        printed, score = block.printed_scores.get(aspect), trine.score(aspect)
        if printed not in (None, score):
            warning = f"Warning: the block gives {aspect.label} a score of {printed}, but its values make {score}."
            draft.say(who, warning, "T2")
    return trine


def _in_words(values: dict[str, int]) -> str:
    return listed(f"{titled(name)} {amount}" for name, amount in values.items())


def _with_gear(draft: Draft, who: Character, block: GearBlock, old: Gear | None) -> Trine:
    trine = Trine.of(who)
    if old and _likeness(block, old) == 2:
        return trine
    id = old.id if old and _kind(old) == block.into else draft.context.new_id()
    name, points = (old.name, old.points) if old else (block.name, None)
    armor, weapons = trine.armor, trine.weapons
    if old and old.id != id:
        armor, weapons = (
            (without(armor, old.id), weapons) if _kind(old) == "armor" else (armor, without(weapons, old.id))
        )
    if block.into == "armor":
        told = f"{'wears' if block.worn else 'carries'} {name} as armor"
        worn = Armor(id=id, name=name, points=points, worn=block.worn, against=block.values)
        armor = swapped(armor, worn) if find(armor, id) else (*armor, worn)
    else:
        told = f"carries {name} as a weapon"
        weapon = Weapon(id=id, name=name, points=points, deals=block.values)
        weapons = swapped(weapons, weapon) if find(weapons, id) else (*weapons, weapon)
    was = f" This replaces the {name} that {_what_it_was(old)}." if old else ""
    draft.say(who, f"{who.name} {told}: {_in_words(block.values)}.{was}", "T11")
    for kind in block.values:
        if not is_in_play(kind, house(draft).damage_types):
            draft.say(who, f"Warning: {titled(kind)} is not in play at this table.", "T10")
    return replace(trine, armor=armor, weapons=weapons)


def _what_it_was(gear: Gear) -> str:
    if isinstance(gear, Armor):
        return f"was {'worn' if gear.worn else 'carried'} as armor, with {_in_words(gear.values)}"
    return f"was a weapon, with {_in_words(gear.values)}"


def _left_out(block: StatBlock, who: Character) -> Iterator[str]:
    """A word on everything in the text that the sheet did not take."""
    if block.name and not re.fullmatch(rf"{re.escape(match_key(block.name))}( [0-9]+)?", match_key(who.name)):
        yield f"Skipped {excerpt(block.name)}, which looks like a name: {who.name} is not renamed."
    for gear in block.gear:
        if not 1 <= gear.count <= MAX_COPIES:
            yield f"Skipped the count of {gear.count} for {gear.name}: the sheet lists it once."
    told, others = block.skipped[:MAX_SKIPS_TOLD], block.skipped[MAX_SKIPS_TOLD:]
    for text in told:
        yield f"Skipped {excerpt(text)}, which is neither Attributes nor gear with values."
    if others:
        yield f"Skipped {len(others):,} more like that, from {excerpt(others[0])} on."
