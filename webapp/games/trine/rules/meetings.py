"""T16: who meets whom, and who wins."""

from dataclasses import dataclass
from itertools import islice

from webapp.engine.steps import listed
from webapp.engine.values import MAX_AMOUNT, find
from webapp.games.trine.rules.dominance import aspect_beaten_by, attributes_beaten_by
from webapp.games.trine.rules.hand import Actor, Hand
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import MAX_VALUES, Trine
from webapp.games.trine.rules.weapons import amounts_in


@dataclass(frozen=True)
class Side:
    actor: Actor
    terms: dict[str, int]
    """What makes up the total, by what to call it."""

    @property
    def total(self) -> int:
        return sum(self.terms.values())

    @property
    def reckoning(self) -> str:
        """The total, with its reasons if it is more than the bid."""
        terms = listed(f"{points} {name}" for name, points in self.terms.items())
        return f"{self.total} ({terms})" if len(self.terms) > 1 else str(self.total)


@dataclass(frozen=True)
class Meeting:
    ahead: Side
    behind: Side

    @property
    def ids(self) -> tuple[str, str]:
        return self.ahead.actor.id, self.behind.actor.id

    @property
    def is_tie(self) -> bool:
        return self.ahead.total == self.behind.total


def _side(actor: Actor, other: Actor, stakes: int) -> Side:
    assert actor.aspect and actor.attribute and other.aspect and other.attribute
    terms = {
        "for the Wildcard": int(bool(actor.wildcard)),
        "extra": actor.extra or 0,
        f"for {actor.aspect.label} over {other.aspect.label}": stakes
        * (aspect_beaten_by(actor.aspect) == other.aspect),
        f"for {actor.attribute.label} over {other.attribute.label}": (
            stakes * (other.attribute in attributes_beaten_by(actor.attribute))
        ),
    }
    return Side(actor, {"bid": actor.bid or 0} | {name: points for name, points in terms.items() if points})


def meetings(hand: Hand) -> list[Meeting]:
    """Of a Hand whose bids are revealed, in the order of the actors who first name each."""
    actors, found = {actor.id: actor for actor in hand.actors}, dict[frozenset[str], Meeting]()
    for actor in hand.actors:
        if other := actors.get(actor.against or ""):
            sides = (_side(actor, other, hand.stakes), _side(other, actor, hand.stakes))
            found.setdefault(frozenset((actor.id, other.id)), Meeting(*sorted(sides, key=lambda side: -side.total)))
    return list(found.values())


def damage_by(winner: Actor, trine: Trine, stakes: int, settings: HouseRules) -> dict[str, int]:
    """The Stakes in the Aspect that they played, and what their weapon adds in it."""
    assert winner.aspect
    weapon, own = find(trine.weapons, winner.weapon), winner.aspect.value
    added = amounts_in(weapon, winner.aspect, settings) if weapon else {}
    return dict(islice(({own: min(MAX_AMOUNT, stakes + added.pop(own, 0))} | added).items(), MAX_VALUES))
