"""Bringing something into a table from a file."""

from typing import ClassVar

from flask import request
from wtforms import Field, FileField

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import counted, listed
from webapp.engine.table import Table
from webapp.engine.values import match_key
from webapp.play.portraits import album
from webapp.play.portraits.developing import rechecked
from webapp.store.documents import Document, document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Choice, Fields
from webapp.web.http.access import host
from webapp.web.http.uploads import uploaded_file


class FileForm(ActionForm):
    """Takes something from a table file. Its action has the form's own name."""

    template = "forms/file.html"
    gm_only = previews = True
    on_own_sheet = False
    verb = "Import"
    asks_for: ClassVar[str]
    obstacle: str
    """Why nothing can be taken from the file."""

    def read(self, home: Table) -> Table | None:
        """Adds the fields that choose from the file, and gives a table of only what is chosen."""
        raise NotImplementedError

    def importing(self, chosen: Table) -> Document:
        raise NotImplementedError

    def fields(self) -> Fields:
        self.add({"file": FileField(self.asks_for)}, None)
        self.chosen: Table | None = None
        try:
            file = uploaded_file(request.files.get("file"))
            self.chosen, self.pictures = self.read(file.table), file.pictures
        except Refusal as refusal:
            self.obstacle = str(refusal)
        return {}

    @property
    def ready(self) -> bool:
        return bool(request.files.get("file"))

    def before_applying(self) -> None:
        if self.chosen:
            self.chosen, pictures = rechecked(self.chosen, self.pictures, self.view.seat)
            for picture in pictures:
                album.keep(host(), self.view.seat, picture)

    def action(self) -> Document:
        if not self.chosen:
            raise Refusal(self.obstacle)
        home = {"settings": document(self.chosen.settings), "clock": document(self.chosen.clock)}
        return {"do": self.name} | self.importing(self.chosen) | home

    def field_at_fault(self, refusal: Refusal) -> Field:
        return self["file"]


class ImportCharacter(FileForm):
    name = "import_character"
    title = "Import a character"
    help = "They join the table as a new character. Nobody who is here is changed."
    asks_for = "A character's file, or a table's"
    obstacle = "That file holds no character."

    def counts(self, who: Character) -> dict[str, int]:
        """How many they have of each thing that is worth naming."""
        return {}

    def _contents(self, who: Character) -> str:
        counts = self.counts(who) | {"waiting hit": len(who.waiting)}
        held = [*(part.label for part in who.parts.values()), *(counted(n, noun) for noun, n in counts.items() if n)]
        return f"{who.name} is {'a player character' if who.is_pc else 'an NPC'} with {listed(held)}."

    def read(self, home: Table) -> Table | None:
        if not home.characters:
            return None
        # Ids that a file leaves out are made up afresh at each reading, so the choice goes by position.
        choices = {str(n): who.name for n, who in enumerate(home.characters)}
        which = self.asked("which") if self.asked("which") in choices else "0"
        chosen = home.characters[int(which)]
        about = self._contents(chosen)
        if any(match_key(who.name) == match_key(chosen.name) for who in self.view.table.characters):
            about += " Someone here already has that name, so you may want to rename one of them."
        field = Choice("Who to import", list(choices.items()), default=which, description=about)
        self.add({"which": field}, None)
        return home.with_only(chosen)

    def importing(self, chosen: Table) -> Document:
        return {"character": document(chosen.characters[0])}
