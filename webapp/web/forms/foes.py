"""The + Foe form, once a foe has been picked from the library, and what it shares with making a new one."""

from webapp.engine.cast import AddCharacter
from webapp.engine.values import spelt_as_in
from webapp.play import tables
from webapp.play.portraits import album
from webapp.store.documents import Document, document
from webapp.web.forms.base import ActionForm, FormData, Scope
from webapp.web.forms.fields import Fields, Pick, Stepper, name_field, range_of
from webapp.web.http.access import host
from webapp.web.screens.library import Found, Search

SHOWN = [("nothing", "Nothing"), ("name", "Name only"), ("everything", "Everything")]
_NEW = "new"


class FoeForm(ActionForm):
    """Opened with an encounter's name as its item, it puts them on the bench there."""

    name = "new_foe"
    template = "forms/new_foe.html"
    gm_only = True
    on_own_sheet = False
    verb = "Add"

    def __init__(self, scope: Scope, sent: FormData | None = None, search: Search | None = None) -> None:
        typed, picked = (sent.get(name, "") if sent else "" for name in ("name", "like"))
        self.search = search or Search(scope.view, typed, picked)
        self.encounter = spelt_as_in(scope.view.table.encounter_names, scope.item) or scope.item
        self.title = f"New foe in {self.encounter}" if self.encounter else "New foe"
        super().__init__(scope, sent)
        # A pick gives way to another name, but one that has gone from the library is an error.
        is_outdated = self.search.knows_pick and not self.search.pick
        found = [(each.value, f"{each.who.name}\n{each.source}") for each in self.search.found]
        like = Pick("Or take one from the library", [(_NEW, "A new foe"), *found], default=_NEW)
        self.add({"like": like}, None if is_outdated else sent)

    def count_field(self) -> Fields:
        return {"count": Stepper("How many", *range_of(AddCharacter, "count"), default=1)}

    def shown_field(self) -> Fields:
        """For an encounter, that is chosen when it comes on."""
        return {} if self.encounter else {"shown": Pick("Players see", SHOWN, default="nothing")}

    @property
    def placing(self) -> Document:
        return {"encounter": self.encounter} if self.encounter else {"shown": self["shown"].data}


class LibraryFoe(FoeForm):
    previews = True

    @property
    def pick(self) -> Found:
        assert self.search.pick
        return self.search.pick

    def fields(self) -> Fields:
        return {"name": name_field("Name", required=False)} | self.count_field() | self.shown_field()

    def before_applying(self) -> None:
        if self.pick.seat and self.pick.who.portrait:
            home = tables.look(host(), self.pick.seat)
            for picture in album.seen_in(host(), home, [self.pick.who.portrait]).values():
                album.keep(host(), self.view.seat, picture)

    def action(self) -> Document:
        foe = {"character": document(self.pick.who), "settings": document(self.pick.settings)}
        return {"do": "add_foe", "count": self["count"].data} | foe | self.placing
