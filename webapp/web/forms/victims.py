"""Who a Hit form hits, and the choices that they get, both when it is sent and when it is answered."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, ClassVar, cast
from urllib.parse import quote, unquote

from flask import Response, request

from webapp.engine.action import Move
from webapp.engine.cached import cached_property
from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character, Part, Waiting
from webapp.engine.steps import counted
from webapp.engine.text import isolated
from webapp.engine.values import find
from webapp.play import seating
from webapp.play.actions import read_action
from webapp.play.forecasts import Forecast, forecasts
from webapp.play.permissions import require_gm
from webapp.play.prompts import Prompt
from webapp.play.visibility import Glimpse, View
from webapp.store.documents import Document, document
from webapp.web.forms.base import ActionForm, FormData, Scope, names_or_count
from webapp.web.forms.choices import Chooser
from webapp.web.forms.fields import Fields
from webapp.web.forms.waiting import Foretold, Way
from webapp.web.http.access import host, keep_cookie
from webapp.web.screens.games import screens_of

LAST_PART_COOKIE = "last_part"
MOST_LATELY = 2


def can_be_hit(who: Character | Glimpse, part: type[Part]) -> bool:
    return part.key in who.parts and (isinstance(who, Glimpse) or not who.out_of_play)


def hits_open_to(scope: Scope) -> list[type["HitForm"]]:
    usual, everyone = scope.view.table.parts_in_play, scope.present()
    hits = (screens_of(key).hit for key in host().book.games if key in usual)
    return [hit for hit in hits if any(can_be_hit(who, hit.part) for who in everyone)]


def _has_choice(offer: object) -> bool:
    return bool(getattr(offer, "has_choice", False))


def foretold(view: View, who: Character, after: Character, part: type[Part]) -> Foretold:
    return screens_of(part.key).hit.foretell(who, after, view.table.settings)


def ways_out(view: View, who: Character, prompt: Prompt) -> list[Way]:
    """For a hit that the seat can answer."""
    return screens_of(prompt.waiting.part.key).hit.ways(who, prompt, view.table.settings)


def may_change(view: View, waiting: Waiting) -> bool:
    return view.seat.is_gm and screens_of(waiting.part.key).hit.can_change(waiting)


def _as_typed(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        yield from (pair for key, each in value.items() for pair in _as_typed(f"{name}.{key}".lstrip("."), each))
    elif isinstance(value, list):
        yield from ((name, str(each)) for each in value)
    elif value is not None and value is not False:
        yield name, str(value)


def _forecasts(form: ActionForm) -> list[Forecast]:
    return forecasts(form.view, cast(Move, read_action(host().book, form.action()))) if form.result else []


class HitForm(ActionForm):
    template: ClassVar[str] = "forms/hit.html"
    previews: ClassVar[bool] = True
    on_own_sheet: ClassVar[bool] = False
    part: ClassVar[type[Part]]
    chooser: ClassVar[type[Chooser[Any]] | None] = None
    tab: ClassVar[str] = ""
    """What to call it among the Hit forms, if not by its part's label."""
    family = "hit"

    @classmethod
    def foretell(cls, who: Character, after: Character, settings: Settings) -> Foretold:
        """A game puts this in its own words."""
        was, now = cls.part.of(who), cls.part.of(after)
        if now.state != was.state:
            return Foretold("leave", f"{isolated(who.name)} {now.state_in_words}")
        return Foretold("do", "nothing") if now == was else Foretold("hurt", who.name)

    @classmethod
    def ways(cls, who: Character, prompt: Prompt, settings: Settings) -> list[Way]:
        """What the one who is hit may do, besides taking it as suggested."""
        return [Way("Choose…", form="answer")] if cls.chooser and _has_choice(prompt.offer) else []

    @classmethod
    def can_change(cls, waiting: Waiting) -> bool:
        return bool(vars(waiting)["do"] == cls.do)

    @classmethod
    def filled_from(cls, waiting: Any) -> FormData:
        """What would have been typed to send this hit."""
        return FormData(list(_as_typed("", document(waiting))))

    def __init__(self, scope: Scope, sent: FormData | None = None) -> None:
        if scope.replaces and sent is None:
            require_gm(scope.view.seat, "change a hit that waits")
            old = find(scope.who(self.part).waiting, scope.replaces)
            if not (old and self.can_change(old)):
                raise Overtaken("That hit no longer waits: it has been answered or dismissed.", "G3")
            sent = self.filled_from(old)
        super().__init__(scope, sent)
        self.heading = names_or_count(self.victims)
        self.lead = "Change the hit on" if scope.replaces else "Hit"
        self.title = f"{self.lead} {self.heading}"
        self.tabs = [] if scope.replaces else hits_open_to(scope)
        self.choosers: list[Chooser[Any]] = []
        gone = len(scope.ids) - len(scope.present())
        remark = f"{counted(gone, 'character')} whom you picked {'has' if gone == 1 else 'have'} left."
        self.remarks = [remark] if gone else []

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

    @cached_property
    def forecasts(self) -> list[Forecast]:
        return _forecasts(self)

    @property
    def types_used(self) -> list[str]:
        """The types that were filled in, for a game whose hits have types."""
        return []

    @property
    def lately(self) -> list[str]:
        """The last few that this browser used. They are anyone's text, so they only put what is on offer in order."""
        return [unquote(each) for each in request.cookies.get(self._lately_cookie, "").split("|")[:MOST_LATELY] if each]

    @property
    def _lately_cookie(self) -> str:
        return f"lately_{self.part.key}"

    def remember(self, response: Response) -> None:
        keep_cookie(response, LAST_PART_COOKIE, self.part.key)
        if self.types_used and not self.result and response.status_code == 200:
            lately = list(dict.fromkeys((*self.types_used, *self.lately)))[:MOST_LATELY]
            keep_cookie(response, self._lately_cookie, "|".join(map(quote, lately)))

    def hit(self) -> Document:
        return self.values()

    def _with_choices(self, choices: Document) -> Document:
        if not self.ready:
            raise Refusal(self.missing)
        manner = {"replaces": self.scope.replaces} if self.scope.replaces else {"choices": choices}
        return {"do": self.do, "who": [who.id for who in self.victims]} | manner | self.hit()

    def offer_choices(self) -> None:
        if self.ready and not self.scope.replaces and self.validate():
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
    chooser: ClassVar[type[Chooser[Any]] | None] = None
    """If not that of the game's Hit form."""

    def fields(self) -> Fields:
        self.waiting = self.item(self.who.waiting)
        self.title = f"{self.who.name}: {self.waiting.label}"
        self.choosers: list[Chooser[Any]] = []
        return {}

    @cached_property
    def forecasts(self) -> list[Forecast]:
        return [] if self.waiting.gm_answers else _forecasts(self)

    def offer_choices(self) -> None:
        offer = self.foresee(self._answer({"auto": True})).offers.get(self.who.id)
        if (chooser := self.chooser or screens_of(self.waiting.part.key).hit.chooser) and _has_choice(offer):
            self.choosers = [chooser(self, self.who, offer)]
            self.choosers[0].add_fields(None)

    def _answer(self, choice: Document) -> Document:
        return {"do": self.do, "who": self.who.id, "waiting": self.scope.item} | choice

    def action(self) -> Document:
        return self._answer(self.choosers[0].choice() if self.choosers else {"auto": True})
