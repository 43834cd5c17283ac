"""M5 and M8: where harm can land."""

from dataclasses import dataclass

from webapp.engine.action import Choice
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.values import Id, Name, find, record
from webapp.games.merits.rules.house_rules import HouseRules
from webapp.games.merits.rules.part import Merit, Merits
from webapp.games.merits.rules.tracks import merit_of

TURNING_COST = 2


@record
class MeritChoice(Choice):
    merit: Id | None = None
    injury: Name | None = None


@dataclass(frozen=True)
class HarmOffer:
    boxes: int
    merits: list[Merit]
    """Those that can take it. There are none if the harm marks nothing."""
    target: Merit | None
    no_injury: str | None
    """Why it cannot become an injury, if it cannot."""

    @property
    def suggested(self) -> Merit:
        if self.target:
            return self.target
        roomiest = max(self.merits, key=lambda merit: merit.open)
        return roomiest if roomiest.open > self.boxes else min(self.merits, key=lambda merit: merit.open)

    @property
    def has_choice(self) -> bool:
        return len(self.merits) > 1 or (bool(self.merits) and not self.no_injury)

    def dealt_to(self, merit: Merit) -> int:
        return self.boxes + (TURNING_COST if self.target and merit.id != self.target.id else 0)

    def marks_on(self, merit: Merit) -> int:
        return min(self.dealt_to(merit), merit.open)

    @property
    def takes_last_box(self) -> bool:
        return len(self.merits) == 1 and self.boxes >= self.merits[0].open

    def chosen(self, who: Character, id: str | None) -> Merit:
        if id is None:
            return self.suggested
        merit = merit_of(who, id)
        if merit.holds_doses:
            raise Refusal(f"{merit.name} only holds doses, so harm cannot land on it.", "M1")
        if not merit.open:
            raise Refusal(f"{who.name}'s {merit.name} has no open box.", "M5")
        return merit


def why_no_injury(who: Character, settings: HouseRules) -> str | None:
    merits = Merits.of(who)
    if not who.is_pc:
        return f"Only a player character can take an injury, and {who.name} is not one."
    if merits.injured_this_session:
        return f"{who.name} has already taken an injury this session."
    if len(merits.injuries) >= settings.injury_slots:
        return f"{who.name} has no free injury slot."
    return None


def offer_for(who: Character, boxes: int, target: str | None, settings: HouseRules) -> HarmOffer:
    merits = [merit for merit in Merits.of(who).harmable if merit.open and boxes]
    return HarmOffer(boxes, merits, find(merits, target), why_no_injury(who, settings))
