"""Losing a contest."""

from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import counted, titled
from webapp.engine.text import isolated
from webapp.games.pulp.rules.defeat import DEFEATS, Defeat, why_no_concession
from webapp.games.pulp.rules.growth import why_no_manifestation
from webapp.games.pulp.rules.hero import is_dying
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.part import Pulp, WaitingDefeat
from webapp.games.pulp.rules.sacrifice import why_no_sacrifice
from webapp.play.prompts import Prompt
from webapp.store.documents import Document
from webapp.web.forms.base import FormData
from webapp.web.forms.fields import Choice, Fields, Number, Pick, options_of, phrase_field, range_of
from webapp.web.forms.victims import HitForm
from webapp.web.forms.waiting import Foretold, Way


class DefeatForm(HitForm):
    """Its item, if it has one, is the attacker."""

    name = do = "defeat"
    template = "games/pulp/defeat.html"
    part = Pulp
    tab = "Stress"
    rule = "P3"
    missing = "Tap how much they lost by."
    rare = ("stress", "story")

    @classmethod
    def foretell(cls, who: Character, after: Character, settings: Settings) -> Foretold:
        was, now, name = Pulp.of(who), Pulp.of(after), isolated(who.name)
        if is_dying(after):
            return Foretold(f"leave {name}", "dying", "with no Condition left to take")
        if taken := next((each for each in now.conditions if each not in was.conditions), None):
            condition = HouseRules.of(settings).condition_names.of(taken)
            return Foretold(f"leave {name}", f"Taken Out and {isolated(condition)}")
        if not now.is_active:
            return Foretold(f"leave {name}", "Taken Out")
        filled = now.stress - was.stress
        return Foretold("fill", counted(filled, "Stress box")) if filled else Foretold("cost", "no Stress")

    @classmethod
    def ways(cls, who: Character, prompt: Prompt, settings: Settings) -> list[Way]:
        assert prompt.after
        pulp, returns = Pulp.of(who), HouseRules.of(settings).concession_returns
        if pulp.foe:
            return []
        ways = [Way("Concede", form="concede", reason=why_no_concession(pulp, returns), saves=True)]
        if is_dying(prompt.after):
            ways.append(Way("Manifest", do="manifest", reason=why_no_manifestation(pulp), saves=True))
        elif not (out := Pulp.of(prompt.after)).is_active:
            ways.append(Way("Sacrifice", reason=why_no_sacrifice(out) or "Take it first, and then you may Sacrifice"))
        return ways

    @classmethod
    def filled_from(cls, waiting: WaitingDefeat) -> FormData:
        is_usual = (waiting.margin, waiting.stress) in DEFEATS
        size = {"margin": f"{waiting.margin} {waiting.stress}"} if is_usual else {"stress": str(waiting.stress)}
        return FormData(size | {"story": waiting.story})

    def fields(self) -> Fields:
        return {
            "margin": Pick("Lost by", [(f"{rank} {n}", f"{titled(rank)}\n{n} Stress") for rank, n in DEFEATS]),
            "stress": Number("Stress outright", *range_of(Defeat, "stress"), True),
            "story": phrase_field("How they narrowly got away"),
        }

    def add_choices(self) -> None:
        offers = self.foresee(self.action()).offers
        if self.gm and self.only_victim and (abilities := offers.get(self.only_victim.id)):
            impair = Choice("The Ability that it impairs", [("", "Pick later"), *options_of(abilities)])
            self.add({"impair": impair}, self.sent)

    def hit(self) -> Document:
        margin, _, cost = (self["margin"].data or "").partition(" ")
        given = self["stress"].data
        size = {"margin": margin, "stress": cost} if given is None else {"stress": given}
        impair = self["impair"].data if "impair" in self else None
        return size | {"story": self["story"].data, "impair": impair, "attacker": self.scope.item or None}

    @property
    def ready(self) -> bool:
        return bool(self["margin"].data) or self["stress"].data is not None
