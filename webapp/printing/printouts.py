"""The things that can be printed, each from what one seat may see."""

from collections.abc import Collection, Sequence

from webapp.engine.aftermath import scars_of
from webapp.engine.refusal import Refusal
from webapp.engine.scars import Scar
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.engine.table import Table
from webapp.engine.text import initial, isolated, isolated_whole
from webapp.play.permissions import require_gm
from webapp.play.visibility import Glimpse, View
from webapp.printing.paper import Data, Paper
from webapp.printing.pdf import Printout
from webapp.printing.scripts import letters_by_script, texts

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
    heroes = [who for who in view.table.on_stage if who.is_pc]
    if not heroes:
        raise Refusal("This table has no player characters to print yet.")
    if len(heroes) > MAX_SHEETS:
        raise Refusal(f"One PDF holds {MAX_SHEETS} sheets at most, not {len(heroes)}. Print one character at a time.")
    return _sheets(f"{view.table.name} - party", view.table, heroes)


def blank(parts: Collection[str], table: Table) -> Printout:
    """With no `parts`, those that the table's new sheets get."""
    nobody = table.book.character(name="")
    for key in parts or table.settings.parts:
        game = table.book.games[key]
        nobody = nobody.with_part(game.adapter(Paper).blank or game.part())
    title = f"Blank sheet - {listed(part.label for part in nobody.parts.values())}"
    return _sheets(title, table.with_only(), [nobody], is_blank=True)


def summary(view: View) -> Printout:
    require_gm(view.seat, "print the summary")
    table, papers = view.table, _papers(view.table)
    cast: list[Data] = [_character(who, table) | {"gm_notes": _abridged(who.gm_notes)} for who in table.on_stage]
    above = [line for paper in papers.values() for line in paper.above_summary(table)]
    data = _table(table) | {"cast": cast, "above": above}
    parts = [[*texts(part, papers[key].not_in_summary)] for who in cast for key, part in who["parts"].items()]
    letters = letters_by_script([*texts(data, ["parts"]), parts])
    return _printout(f"{table.name} - GM summary", "summary", table, data | {"letters": letters})


def _papers(table: Table) -> dict[str, Paper]:
    return {key: game.adapter(Paper) for key, game in table.book.games.items()}


def _printout(title: str, template: str, table: Table, data: Data) -> Printout:
    return Printout(title, template, data, {key: paper.template for key, paper in _papers(table).items()})


def _sheets(title: str, table: Table, cast: Sequence[Character], is_blank: bool = False) -> Printout:
    sheets = [_character(who, table) | _story(who, table) for who in cast]
    shared = _table(table)
    sheets = [sheet | {"letters": letters_by_script([shared, sheet])} for sheet in sheets]
    return _printout(title, "sheets", table, shared | {"blank": is_blank, "cast": sheets})


def _table(table: Table) -> Data:
    clock = table.clock
    return {
        "table": table.name,
        "clock": f"Chapter {clock.chapter} · Session {clock.session} · Scene {clock.scene}",
        "reminders": {key: paper.reminders(table) for key, paper in _papers(table).items()},
    }


def _character(who: Character, table: Table) -> Data:
    papers = _papers(table)
    under_name = (each for paper in papers.values() for each in paper.under_name(who, table).items())
    tags = [f"{isolated(tag.name)} (this {tag.until})" if tag.until else tag.name for tag in who.tags]
    return {
        "name": who.name,
        "initial": initial(who.name),
        "portrait": who.portrait,
        "is_pc": who.is_pc,
        "shown": _SHOWN[who.shown_to_players],
        "states": who.states,
        "waiting": [isolated(waiting.label) for waiting in who.waiting],
        "under_name": [each for each in (*under_name, ("Tags", tags)) if each[1]],
        "tags": tags,
        "parts": {key: papers[key].data(who, table) for key in who.parts},
    }


def _story(who: Character, table: Table) -> Data:
    return {
        "concept": who.concept,
        "items": [{"name": item.name, "count": item.count, "text": item.text} for item in who.items],
        # One with no id is only a wound, which its own part prints.
        "scars": [_scar(who, scar) for scar in scars_of(who, table.settings) if scar.id],
        "notes": who.notes,
        # A hero's sheet is handed to their player, whoever prints it.
        "gm_notes": "" if who.is_pc else who.gm_notes,
    }


def _scar(who: Character, scar: Scar) -> Data:
    healed = f"healed {scar.healed_when}".rstrip() if scar.healed else ""
    facts = filter(None, (who.book.happening(scar.kind).label, scar.when.words, healed))
    return {"name": scar.name, "story": scar.story, "facts": " · ".join(facts)}


def _abridged(notes: str) -> str:
    """On one line, in which each of its own lines keeps its direction."""
    whole = "\n".join(" ".join(words) for line in notes.splitlines() if (words := line.split()))
    start = " ".join(map(isolated_whole, whole[:SUMMARY_NOTE_LENGTH].split("\n")))
    return start if len(whole) <= SUMMARY_NOTE_LENGTH else f"{start}… (more on screen)"
