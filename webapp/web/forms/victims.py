"""Who a Hit form hits, and the choices that they get, both when it is sent and when it is answered."""

from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character, Part
from webapp.engine.steps import counted, listed
from webapp.play import seating
from webapp.play.prompts import Prompt
from webapp.play.visibility import Glimpse
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm, FormData, Scope
from webapp.web.forms.choices import Chooser
from webapp.web.forms.fields import Fields
from webapp.web.http.access import host
from webapp.web.screens.games import screens_of


def can_be_hit(who: Character | Glimpse, part: type[Part]) -> bool:
    """A glimpse does not say which parts it has, so it may be tried in any."""
    return isinstance(who, Glimpse) or (part.key in who.parts and not who.out_of_play)


def hits_open_to(scope: Scope) -> list[type["HitForm"]]:
    """For a glimpse, those of the parts that this table's sheets are known to have."""
    usual, everyone = scope.view.table.parts_in_play, scope.present()
    hits = (screens_of(key).hit for key in host().book.games if key in usual)
    return [hit for hit in hits if any(can_be_hit(who, hit.part) for who in everyone)]


def _has_choice(offer: object) -> bool:
    return bool(getattr(offer, "has_choice", False))


def choices_in(prompt: Prompt, who: Character) -> tuple[bool, str]:
    """Whether the answer has a choice to it, and the words for avoiding a grave result, if that can be done."""
    chooser, result = screens_of(prompt.waiting.part.key).hit.chooser, prompt.suggested
    if not (chooser and result and (offer := result.offers.get(who.id))):
        return False, ""
    return _has_choice(offer), result.warning and chooser.way_out(offer)


class HitForm(ActionForm):
    template: ClassVar[str] = "forms/hit.html"
    previews: ClassVar[bool] = True
    on_own_sheet: ClassVar[bool] = False
    part: ClassVar[type[Part]]
    chooser: ClassVar[type[Chooser[Any]] | None] = None
    tab: ClassVar[str] = ""
    """What to call it among the Hit forms, if not by its part's label."""
    family = "hit"

    def __init__(self, scope: Scope, sent: FormData | None = None) -> None:
        super().__init__(scope, sent)
        many = len(self.victims) > 3
        self.title = f"Hit {f'{len(self.victims)} characters' if many else listed(who.name for who in self.victims)}"
        self.tabs = hits_open_to(scope)
        self.choosers: list[Chooser[Any]] = []
        gone = len(scope.ids) - len(scope.present())
        self.remarks = [f"{counted(gone, 'character')} whom you picked {'has' if gone == 1 else 'have'} left."] * bool(
            gone
        )

    @cached_property
    def victims(self) -> list[Character | Glimpse]:
        if found := [who for who in self.scope.present() if can_be_hit(who, self.part)]:
            return found
        raise Refusal(f"Select someone who is in play and has {self.part.label}.")

    @property
    def left_out(self) -> list[str]:
        return [who.name for who in self.scope.present() if not can_be_hit(who, self.part)]

    @property
    def only_victim(self) -> Character | None:
        return self.victims[0] if len(self.victims) == 1 and isinstance(self.victims[0], Character) else None

    def hit(self) -> Document:
        return self.values()

    def _with_choices(self, choices: Document) -> Document:
        if not self.ready:
            raise Refusal(self.missing)
        return {"do": self.do, "who": [who.id for who in self.victims], "choices": choices} | self.hit()

    def offer_choices(self) -> None:
        if self.ready and self.validate():
            with suppress(Refusal):  # The preview meets it again, and shows it.
                self.add_choices()

    def add_choices(self) -> None:
        if not self.chooser:
            return
        offers = self.foresee(self._with_choices(self._suggested())).offers
        players = seating.seating(host(), self.view.seat) if self.gm else None
        for id, offer in offers.items():
            if _has_choice(offer):
                chooser, has_player = self.chooser(self, self.view.known(id), offer), players and players.player_of(id)
                chooser.add_fields(leave=self.scope.from_dashboard if has_player else None)
                self.choosers.append(chooser)
            elif (reason := self.chooser.why_no_choice(offer)) and self.view.known(id).is_pc:
                self.remarks.append(reason)

    def _suggested(self) -> Document:
        return {id: {"auto": True} for id in self.view.mine}

    def action(self) -> Document:
        return self._with_choices(self._suggested() | {each.who.id: each.choice() for each in self.choosers})


class AnswerForm(ActionForm):
    name = do = "answer"
    template = "forms/answer.html"
    previews = True
    rule = "G3"

    def fields(self) -> Fields:
        self.waiting = self.item(self.who.waiting)
        self.title = f"{self.who.name}: {self.waiting.label}"
        self.choosers: list[Chooser[Any]] = []
        return {}

    def offer_choices(self) -> None:
        offer = self.foresee(self.action()).offers.get(self.who.id)
        if (chooser := screens_of(self.waiting.part.key).hit.chooser) and _has_choice(offer):
            self.choosers = [chooser(self, self.who, offer)]
            self.choosers[0].add_fields(None)

    def action(self) -> Document:
        choice = self.choosers[0].choice() if self.choosers else {"auto": True}
        return {"do": self.do, "who": self.who.id, "waiting": self.scope.item} | choice
