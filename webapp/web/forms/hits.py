"""The three Hit forms, and answering a hit that waits."""

from contextlib import suppress
from functools import cached_property
from typing import ClassVar

from wtforms import BooleanField, HiddenField

from webapp.play import seating
from webapp.play.sight import Glimpse
from webapp.rules.merits.harm_types import Level, harm_type_names
from webapp.rules.merits.resistance import defences
from webapp.rules.pulp.defeat import STRESS_FOR
from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.sheet import Character
from webapp.rules.steps import listed, titled
from webapp.rules.trine.attributes import Aspect
from webapp.rules.trine.damage_types import in_words
from webapp.rules.trine.part import Weapon
from webapp.store.documents import Document
from webapp.web.access import host
from webapp.web.forms.base import ActionForm, FormData, Scope
from webapp.web.forms.choices import Chooser, has_choice
from webapp.web.forms.fields import Chips, Choice, Fields, Number, Pick, options_of, phrase_field


def parts_open_to(scope: Scope) -> list[Part]:
    """The parts in which any of these characters can be hit. A glimpse does not say, so it may be any."""
    everyone = [scope.view.known(id) for id in scope.ids]
    return [part for part in Part if any(isinstance(who, Glimpse) or part in who.parts for who in everyone)]


class HitForm(ActionForm):
    previews: ClassVar[bool] = True
    part: ClassVar[Part]
    missing: ClassVar[str]
    """What to say while there is nothing to preview."""

    def __init__(self, scope: Scope, sent: FormData | None = None) -> None:
        super().__init__(scope, sent)
        self.title = f"Hit {listed(who.name for who in self.victims)}"
        if len(self.victims) > 3:
            self.title = f"Hit {len(self.victims)} characters"
        self.tabs = parts_open_to(scope)
        self.choosers: list[Chooser] = []
        if self.ready and self.validate():
            with suppress(Refusal):  # The preview meets it again, and shows it.
                self.offer_choices()

    def _can_be_hit(self, who: Character | Glimpse) -> bool:
        return isinstance(who, Glimpse) or (self.part in who.parts and not who.out_of_play)

    @cached_property
    def victims(self) -> list[Character | Glimpse]:
        if found := [who for who in map(self.view.known, dict.fromkeys(self.scope.ids)) if self._can_be_hit(who)]:
            return found
        raise Refusal(f"Select someone who is in play and has {self.part.label}.")

    @property
    def left_out(self) -> list[str]:
        return [who.name for who in map(self.view.known, self.scope.ids) if not self._can_be_hit(who)]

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
                self.choosers.append(chooser := Chooser(self, self.view.known(id), offer))
                chooser.add_fields(self.scope.from_dashboard if players and players.player_of(id) else None)

    def _suggested(self) -> Document:
        return {id: {"auto": True} for id in self.view.mine}

    def action(self) -> Document:
        return self._with_choices(self._suggested() | {each.who.id: each.choice() for each in self.choosers})


class DamageForm(HitForm):
    name = do = template = "damage"
    part = Part.TRINE
    rule = "T3"
    missing = "Tap an amount, or first a type."

    @cached_property
    def weapons(self) -> dict[str, tuple[str, Weapon]]:
        sheets = self.view.table.characters
        return {
            f"{c.id} {w.id}": (c.name, w) for c in sheets if c.trine for w in c.trine.weapons if any(w.deals.values())
        }

    def fields(self) -> Fields:
        wielded = self.weapons.get(self.asked("weapon"))
        names = [*map(str, Aspect), *(kind.name for kind in self.settings.damage_types)]
        if wielded:
            kept = [(key, value) for key, value in (self.sent or {}).items() if not key.startswith("deals.")]
            self.sent = FormData(kept + [(f"deals.{name}", str(n)) for name, n in wielded[1].deals.items() if n])
        self.rows = [
            n for n in names if n in list(Aspect) or f"deals.{n}" in (self.sent or ()) or n == self.asked("type")
        ]
        self.add({f"deals.{name}": Number(titled(name), 0, 999, True, "…") for name in self.rows}, self.sent)
        weapons = [(key, f"{owner}: {w.name} ({in_words(w.deals)})") for key, (owner, w) in self.weapons.items()]
        # These two act once, and come back empty.
        self.add({"weapon": Choice("Fill in from a weapon", [("", "Choose…"), *weapons]), "type": HiddenField()}, None)
        return {}

    def hit(self) -> Document:
        return {"deals": {name: amount for name in self.rows if (amount := self[f"deals.{name}"].data)}}

    @property
    def ready(self) -> bool:
        return bool(self.hit()["deals"])


class HarmForm(HitForm):
    name = do = template = "harm"
    part = Part.MERITS
    rule = "M3"
    missing = "Tap how bad the harm is."
    rare = ("boxes", "target")

    def fields(self) -> Fields:
        victim, aspects = self.only_victim, self.view.table.aspects
        own = defences(victim, aspects) if victim else None
        types = list(dict.fromkeys((*harm_type_names(self.settings.harm_types), *(own.resists if own else ()))))
        fields: Fields = {
            "level": Pick("How bad", options_of(Level)),
            "types": Chips("Types, if any", choices=options_of(types)),
            "six": BooleanField("The attacker's best die was a 6"),
            "boxes": Number("Boxes outright, whatever the level", 0, 99, True),
        }
        if victim and victim.merits:
            targets = [(merit.id, merit.name) for merit in victim.merits.harmable]
            fields["target"] = Choice("Aimed at a merit", [("", "None"), *targets])
        on_a_six = self.sent.getlist("types") if self.sent and self.asked("six") else []
        if "cold" in on_a_six:
            fields["note"] = phrase_field("What is frozen to what", hint="left boot to the floor")
        if "acidic" in on_a_six:
            fields["strip"] = Choice("The resistance that the acid strips", [("", "None"), *options_of(types)])
        if "blast" in on_a_six:
            near = [who for who in self.view.everyone if who not in self.victims and self._can_be_hit(who)]
            fields["splash"] = Chips("Bystanders that the blast reaches", choices=[(who.id, who.name) for who in near])
        self.asks = list(fields)
        return fields

    def hit(self) -> Document:
        return {name: self[name].data for name in self.asks}

    @property
    def ready(self) -> bool:
        return bool(self["level"].data) or self["boxes"].data is not None


class DefeatForm(HitForm):
    name = do = template = "defeat"
    part = Part.PULP
    rule = "P3"
    missing = "Tap how much they lost by."
    rare = ("stress", "story")

    def fields(self) -> Fields:
        margins = [("fair", 0), ("fair", 1), *STRESS_FOR.items()]
        return {
            "margin": Pick("Lost by", [(f"{rank} {n}", f"{titled(rank)}: {n} Stress") for rank, n in margins]),
            "stress": Number("Stress outright, whatever the margin", 0, 3, True),
            "story": phrase_field("How they narrowly got away"),
        }

    def offer_choices(self) -> None:
        offers = self.foresee(self.action()).offers
        if self.gm and self.only_victim and (abilities := offers.get(self.only_victim.id)):
            impair = Choice("The Ability that it impairs", [("", "Pick later"), *options_of(abilities)])
            self.add({"impair": impair}, self.sent)

    def hit(self) -> Document:
        margin, _, cost = (self["margin"].data or "").partition(" ")
        given = self["stress"].data
        size = {"margin": margin, "stress": cost} if given is None else {"stress": given}
        return size | {"story": self["story"].data, "impair": self["impair"].data if "impair" in self else None}

    @property
    def ready(self) -> bool:
        return bool(self["margin"].data) or self["stress"].data is not None


class AnswerForm(ActionForm):
    name = do = template = "answer"
    previews = True
    rule = "G3"

    def fields(self) -> Fields:
        who = self.own
        self.title = f"{who.name}: {self.item(who.waiting).label}"
        self.choosers: list[Chooser] = []
        if has_choice(offer := self.foresee(self.action()).offers.get(who.id)):
            self.choosers = [Chooser(self, who, offer)]
            self.choosers[0].add_fields(None)
        return {}

    def action(self) -> Document:
        choice = self.choosers[0].choice() if self.choosers else {"auto": True}
        return {"do": self.do, "who": self.who.id, "waiting": self.scope.item} | choice


HIT_FORMS: dict[Part, type[HitForm]] = {form.part: form for form in (DamageForm, HarmForm, DefeatForm)}
