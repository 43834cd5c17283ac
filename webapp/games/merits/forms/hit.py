"""Dealing harm, and choosing where it lands."""

from wtforms import BooleanField

from webapp.engine.refusal import Refusal, refuse_if
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character, Waiting
from webapp.engine.values import match_key
from webapp.games.merits.forms import foretelling
from webapp.games.merits.forms.toggles import level_options
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.harm import Harm
from webapp.games.merits.rules.making import details_wanted
from webapp.games.merits.rules.part import Merits, WaitingHarm
from webapp.games.merits.rules.placing import HarmOffer
from webapp.games.merits.rules.resistance import defences, types_against
from webapp.play.prompts import Prompt
from webapp.store.documents import Document
from webapp.web.forms.choices import Chooser
from webapp.web.forms.fields import (
    Chips,
    Choice,
    Fields,
    Number,
    Options,
    Pick,
    name_field,
    options_of,
    phrase_field,
    range_of,
)
from webapp.web.forms.victims import AnswerForm, HitForm, can_be_hit
from webapp.web.forms.waiting import Foretold, Way

MOST_TYPES_OFFERED = 300
LEADING_TYPES = 6
COMMON_TYPES = ("bludgeoning", "piercing", "hacking", "flame", "cold", "stress")


class Placing(Chooser[HarmOffer]):
    template = "games/merits/placing.html"
    asks = "Where it lands"

    @staticmethod
    def why_no_choice(offer: HarmOffer) -> str:
        return offer.no_injury or "" if offer.merits else ""

    def basis(self) -> str:
        return f"{self.offer.boxes} {self.offer.target and self.offer.target.id}"

    def fields(self) -> Fields:
        offer = self.offer
        labels = [(each.id, f"{each.name}\nmark {offer.marks_on(each)} ({each.open} open)") for each in offer.merits]
        return {"merit": Pick(self.asks, labels, default=offer.suggested.id)}

    def lasting_fields(self) -> Fields:
        injury = name_field("Spare that merit, and name the injury", False, hint="cracked ribs")
        return {} if self.offer.no_injury else {"injury": injury}

    def chosen(self) -> Document:
        return {"merit": self.field("merit").data, "injury": self.field("injury") and self.field("injury").data}


class Sparing(Placing):
    asks = "The merit that it spares"

    def lasting_fields(self) -> Fields:
        return {}


class InjuryAnswer(AnswerForm):
    name = "take_injury"
    template = "games/merits/take_injury.html"
    part = Merits
    chooser = Sparing
    verb = "Take the injury"
    rule = "M8"
    missing = "Name the injury."

    def fields(self) -> Fields:
        super().fields()
        if not isinstance(self.waiting, WaitingHarm):
            raise Refusal("Only harm can become an injury.", "M8")
        return {"name": name_field("The injury", hint="cracked ribs")}

    def offer_choices(self) -> None:
        super().offer_choices()
        refuse_if(None if self.choosers else "This harm cannot become an injury.", "M8")
        refuse_if(self.choosers[0].offer.no_injury, "M8")

    def action(self) -> Document:
        return super().action() | {"injury": self["name"].data}

    @property
    def ready(self) -> bool:
        return bool(self["name"].data)


class HarmForm(HitForm):
    name = do = "harm"
    template = "games/merits/harm.html"
    part = Merits
    chooser = Placing
    rule = "M3"
    missing = "Tap how bad the harm is."
    rare = ("boxes", "target")

    @classmethod
    def foretell(cls, who: Character, after: Character, settings: Settings) -> Foretold:
        return foretelling.foretell(who, after)

    @classmethod
    def ways(cls, who: Character, prompt: Prompt, settings: Settings) -> list[Way]:
        offer: HarmOffer | None = prompt.offer
        if not (offer and offer.merits):
            return []
        nowhere_else = "No other merit has an open box" if len(offer.merits) == 1 else None
        elsewhere = [Way("Elsewhere", form="answer", reason=nowhere_else)] * (len(Merits.of(who).harmable) > 1)
        return elsewhere + [Way("Injury", form="take_injury", reason=offer.no_injury, saves=True)] * who.is_pc

    @classmethod
    def can_change(cls, waiting: Waiting) -> bool:
        """A poison's tick follows its track."""
        return isinstance(waiting, WaitingHarm) and not waiting.poison

    def _hints(self) -> dict[str, str]:
        """What each type that matters to the victim does to them, by what it is matched by."""
        if not self.only_victim:
            return {}
        own = defences(self.only_victim, Scene.of(self.view.table).aspects)
        worse = {match_key(name): "cancels out" if name in own.resists else "hurts more" for name in own.vulnerable}
        return worse | {match_key(name): "resisted" for name in own.resists if name not in own.vulnerable}

    def _type_chips(self, types: Options) -> Options:
        """It leads with what was used lately, what the victim resists or is open to, and the commonest."""
        hints, offered = self._hints(), {match_key(name): name for name, _ in types}
        wanted = dict.fromkeys(map(match_key, (*self.lately, *hints, *COMMON_TYPES)))
        self.leading = [offered[key] for key in wanted if key in offered][:LEADING_TYPES]
        return [(name, f"{label}\n{hints.get(match_key(name), '')}".strip()) for name, label in types]

    def fields(self) -> Fields:
        seen = (who for who in self.victims if isinstance(who, Character))
        victim, types = self.only_victim, options_of(types_against(seen, self.view.table)[:MOST_TYPES_OFFERED])
        fields: Fields = {
            "level": Pick("How bad", level_options(self)),
            "types": Chips("Of what kind", choices=self._type_chips(types)),
            "six": BooleanField("Best die was a 6"),
            "boxes": Number("Boxes outright", *range_of(Harm, "boxes"), True),
        }
        if victim:
            targets = [(merit.id, merit.name) for merit in Merits.of(victim).harmable]
            fields["target"] = Choice("Aimed at a merit", [("", "None"), *targets])
        fields |= self._side_effect_fields(types)
        self.asks = list(fields)
        return fields

    def _side_effect_fields(self, types: Options) -> Fields:
        near = [who for who in self.view.everyone if who not in self.victims and can_be_hit(who, Merits)]
        fields = {
            "note": phrase_field("What is frozen to what", hint="left boot to the floor"),
            "strip": Choice("The resistance that the acid strips", [("", "None"), *types]),
            "splash": Chips("Bystanders that the blast reaches", choices=[(who.id, who.name) for who in near]),
        }
        self.details = details_wanted(self.sent.getlist("types") if self.sent else [], bool(self.asked("six")))
        return {name: fields[name] for name in self.details}

    def hit(self) -> Document:
        return {name: self[name].data for name in self.asks}

    @property
    def types_used(self) -> list[str]:
        return list(self["types"].data or ())

    @property
    def ready(self) -> bool:
        return bool(self["level"].data) or self["boxes"].data is not None
