"""Bringing a character into a table from a file."""

from flask import request
from wtforms import Field, FileField

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import counted, listed
from webapp.engine.values import match_key
from webapp.play.portraits import album
from webapp.play.portraits.developing import rechecked
from webapp.store.documents import Document, document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Choice, Fields
from webapp.web.http.access import host
from webapp.web.http.uploads import uploaded_file


class ImportCharacter(ActionForm):
    name = "import_character"
    template = "forms/import_character.html"
    gm_only = previews = True
    on_own_sheet = False
    title = "Import a character"
    verb = "Import"
    help = "They join the table as a new character, with any house types that they need. Nobody who is here is changed."

    def fields(self) -> Fields:
        self.add({"file": FileField("A character's file, or a table's")}, None)
        self.found: tuple[Character, ...] = ()
        self.obstacle = "That file holds no character."
        try:
            file = uploaded_file(request.files.get("file"))
            self.home, self.pictures = file.table, file.pictures
            self.found = self.home.characters
        except Refusal as refusal:
            self.obstacle = str(refusal)
        if self.found:
            self._add_choice()
        return {}

    def counts(self, who: Character) -> dict[str, int]:
        """How many they have of each thing that is worth naming."""
        return {}

    def _contents(self, who: Character) -> str:
        counts = self.counts(who) | {"waiting hit": len(who.waiting)}
        held = [*(part.label for part in who.parts.values()), *(counted(n, noun) for noun, n in counts.items() if n)]
        return f"{who.name} is {'a player character' if who.is_pc else 'an NPC'} with {listed(held)}."

    def _add_choice(self) -> None:
        # Ids that a file leaves out are made up afresh at each reading, so the choice goes by position.
        choices = {str(n): who.name for n, who in enumerate(self.found)}
        which = self.asked("which") if self.asked("which") in choices else "0"
        self.chosen = self.found[int(which)]
        about = self._contents(self.chosen)
        if any(match_key(who.name) == match_key(self.chosen.name) for who in self.view.table.characters):
            about += " Someone here already has that name, so you may want to rename one of them."
        field = Choice("Who to import", list(choices.items()), default=which, description=about)
        self.add({"which": field}, None)

    @property
    def ready(self) -> bool:
        return bool(request.files.get("file"))

    def before_applying(self) -> None:
        if self.found:
            alone, pictures = rechecked(self.home.with_only(self.chosen), self.pictures, self.view.seat)
            (self.chosen,) = alone.characters
            for picture in pictures:
                album.keep(host(), self.view.seat, picture)

    def action(self) -> Document:
        if not self.found:
            raise Refusal(self.obstacle)
        home = {"settings": document(self.home.settings), "clock": document(self.home.clock)}
        return {"do": "import_character", "character": document(self.chosen)} | home

    def field_at_fault(self, refusal: Refusal) -> Field:
        return self["file"]
