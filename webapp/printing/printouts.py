"""The things that can be printed, each from what one seat may see."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.engine.table import Table
from webapp.engine.text import isolated, isolated_whole
from webapp.games import BOOK
from webapp.games.merits.print import merits_data
from webapp.games.merits.rules.aspects import Scene, SceneAspect
from webapp.games.merits.rules.part import Merits
from webapp.games.parts import Part
from webapp.games.pulp.print import stress_data
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.part import Pulp
from webapp.games.trine.print import attributes_data
from webapp.games.trine.rules.part import Trine
from webapp.play.permissions import require_gm
from webapp.play.visibility import Glimpse, View
from webapp.printing.pdf import Data, Printout
from webapp.printing.reminders import reminders
from webapp.printing.scripts import letters_by_script

# Typst needs about 8 MB of memory for each sheet.
MAX_SHEETS = 60
# One character's long notes should not push the summary onto a second page.
SUMMARY_NOTE_LENGTH = 300

_SHOWN = {"nothing": "hidden from players", "name": "players see the name", "everything": "players see the sheet"}


def character(view: View, id: str) -> Printout:
    who = view.known(id)
    if isinstance(who, Glimpse):
        raise Refusal(f"The GM has not shown {who.name}'s sheet, so it cannot be printed.")
    return _sheets(who.name, view.table, [who])


def party(view: View) -> Printout:
    heroes = [who for who in view.table.characters if who.is_pc]
    if not heroes:
        raise Refusal("This table has no player characters to print yet.")
    if len(heroes) > MAX_SHEETS:
        raise Refusal(f"One PDF holds {MAX_SHEETS} sheets at most, not {len(heroes)}. Print one character at a time.")
    return _sheets(f"{view.table.name} - party", view.table, heroes)


def blank(parts: Collection[Part], at: Table | None = None) -> Printout:
    """With no `parts`, those that the table's new sheets get."""
    table = replace(at, aspects=()) if at else BOOK.table(name="")
    parts = parts or table.settings.parts
    # With every box that a hero can come to have.
    pulp = Pulp(abilities={Ability.COURAGE: Rank.LEGENDARY}, knacks=("bamboozled", "broken"))
    nobody = BOOK.character(
        name="",
        trine=Trine() if Part.TRINE in parts else None,
        merits=Merits() if Part.MERITS in parts else None,
        pulp=pulp if Part.PULP in parts else None,
    )
    title = f"Blank sheet - {listed(part.label for part in nobody.parts.values())}"
    return Printout(title, "sheets", _sheets(title, table, [nobody]).data | {"blank": True, "clock": None})


def summary(view: View) -> Printout:
    require_gm(view.seat, "print the summary")
    table = view.table
    cast = [_character(who, table) | {"gm_notes": _abridged(who.gm_notes)} for who in table.characters]
    aspects = [{"name": aspect.name, "detail": _aspect_detail(aspect, table)} for aspect in Scene.of(table).aspects]
    data = _table(table) | {"cast": cast, "aspects": aspects}
    letters = letters_by_script(data, unprinted=("text", "detail", "armor", "lost_words"))
    return Printout(f"{table.name} - GM summary", "summary", data | {"letters": letters})


def _sheets(title: str, table: Table, cast: Sequence[Character]) -> Printout:
    # A hero's sheet is handed to their player, whoever prints it.
    sheets = [
        _character(who, table) | {"notes": who.notes, "gm_notes": "" if who.is_pc else who.gm_notes} for who in cast
    ]
    shared = _table(table)
    sheets = [sheet | {"letters": letters_by_script([shared, sheet])} for sheet in sheets]
    return Printout(title, "sheets", shared | {"blank": False, "cast": sheets})


def _table(table: Table) -> Data:
    clock = table.clock
    return {
        "table": table.name,
        "clock": f"Chapter {clock.chapter} · Session {clock.session} · Scene {clock.scene}",
        "reminders": reminders(table.settings),
    }


def _character(who: Character, table: Table) -> Data:
    return {
        "name": who.name,
        "is_pc": who.is_pc,
        "shown": _SHOWN[who.shown_to_players],
        "states": who.states,
        "waiting": [isolated(waiting.label) for waiting in who.waiting],
        "aspects": [aspect.name for aspect in Scene.of(table).aspects if who.id in aspect.on],
        "trine": who.trine and attributes_data(who.trine, table.settings),
        "merits": who.merits and merits_data(who, table),
        "pulp": who.pulp and stress_data(who.pulp, table.settings),
    }


def _abridged(notes: str) -> str:
    """On one line, in which each of its own lines keeps its direction."""
    whole = "\n".join(" ".join(words) for line in notes.splitlines() if (words := line.split()))
    start = " ".join(map(isolated_whole, whole[:SUMMARY_NOTE_LENGTH].split("\n")))
    return start if len(whole) <= SUMMARY_NOTE_LENGTH else f"{start}… (more on screen)"


def _aspect_detail(aspect: SceneAspect, table: Table) -> str:
    on = [who.name for who in table.characters if who.id in aspect.on]
    facts = {"on": on, "resists": aspect.resists, "vulnerable to": aspect.vulnerable}
    return " · ".join(f"{lead} {listed(map(isolated_whole, names))}" for lead, names in facts.items() if names)
