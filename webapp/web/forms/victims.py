"""Who a Hit form hits, and the choices that they get, both when it is sent and when it is answered."""

from contextlib import suppress
from functools import cached_property
from typing import ClassVar

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.games.merits.rules.placing import HarmOffer
from webapp.games.parts import Part
from webapp.games.pulp.rules.part import WaitingSacrifice
from webapp.play import seating
from webapp.play.visibility import Glimpse
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm, FormData, Scope
from webapp.web.forms.choices import Chooser, has_choice
from webapp.web.forms.fields import Fields
from webapp.web.http.access import host


def can_be_hit(who: Character | Glimpse, part: Part) -> bool:
    """A glimpse does not say which parts it has, so it may be tried in any."""
    return isinstance(who, Glimpse) or (part in who.parts and not who.out_of_play)


def parts_open_to(scope: Scope) -> list[Part]:
    """For a glimpse, those that this table's sheets are known to have."""
    usual, everyone = scope.view.table.parts_in_play, [scope.view.known(id) for id in scope.ids]
    return [part for part in Part if part in usual and any(can_be_hit(who, part) for who in everyone)]


class HitForm(ActionForm):
    previews: ClassVar[bool] = True
    on_own_sheet: ClassVar[bool] = False
    part: ClassVar[Part]
    missing: ClassVar[str]
    """What to say while there is nothing to preview."""
    family = "hit"

    def __init__(self, scope: Scope, sent: FormData | None = None) -> None:
        super().__init__(scope, sent)
        self.title = f"Hit {listed(who.name for who in self.victims)}"
        if len(self.victims) > 3:
            self.title = f"Hit {len(self.victims)} characters"
        self.tabs = parts_open_to(scope)
        self.choosers: list[Chooser] = []
        self.no_injuries: list[str | None] = []
        if self.ready and self.validate():
            with suppress(Refusal):  # The preview meets it again, and shows it.
                self.offer_choices()

    @cached_property
    def victims(self) -> list[Character | Glimpse]:
        if found := [who for who in map(self.view.known, self.scope.ids) if can_be_hit(who, self.part)]:
            return found
        raise Refusal(f"Select someone who is in play and has {self.part.label}.")

    @property
    def left_out(self) -> list[str]:
        return [who.name for who in map(self.view.known, self.scope.ids) if not can_be_hit(who, self.part)]

    @property
    def only_victim(self) -> Character | None:
        return self.victims[0] if len(self.victims) == 1 and isinstance(self.victims[0], Character) else None

    def hit(self) -> Document:
        raise NotImplementedError

    def _with_choices(self, choices: Document) -> Document:
        if not self.ready:
            raise Refusal(self.missing)
        return {"do": self.do, "who": [who.id for who in self.victims], "choices": choices} | self.hit()

    def offer_choices(self) -> None:
        offers = self.foresee(self._with_choices(self._suggested())).offers
        players = seating.seating(host(), self.view.seat) if self.gm else None
        for id, offer in offers.items():
            if has_choice(offer):
                chooser, has_player = Chooser(self, self.view.known(id), offer), players and players.player_of(id)
                chooser.add_fields(leave=self.scope.from_dashboard if has_player else None)
                self.choosers.append(chooser)
            elif isinstance(offer, HarmOffer) and offer.merits and self.view.table.character(id).is_pc:
                self.no_injuries.append(offer.no_injury)

    def _suggested(self) -> Document:
        return {id: {"auto": True} for id in self.view.mine}

    def action(self) -> Document:
        return self._with_choices(self._suggested() | {each.who.id: each.choice() for each in self.choosers})


class AnswerForm(ActionForm):
    name = do = template = "answer"
    previews = True
    rule = "G3"

    def fields(self) -> Fields:
        who = self.who
        waiting = self.item(who.waiting)
        self.title, self.rolls = f"{who.name}: {waiting.label}", isinstance(waiting, WaitingSacrifice)
        self.choosers: list[Chooser] = []
        if has_choice(offer := self.foresee(self.action()).offers.get(who.id)):
            self.choosers = [Chooser(self, who, offer)]
            self.choosers[0].add_fields(None)
        return {}

    def action(self) -> Document:
        choice = self.choosers[0].choice() if self.choosers else {"auto": True}
        return {"do": self.do, "who": self.who.id, "waiting": self.scope.item} | choice
