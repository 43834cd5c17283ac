"""The Attributes part of a sheet."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field, replace
from math import ceil
from typing import Annotated, ClassVar, Literal, Self

from webapp.engine.fields import Fact, OnSheet
from webapp.engine.sheet import ACTIVE, Derived, Part, Waiting
from webapp.engine.values import Amount, Id, Key, Line, Name, NotEmpty, Schema, at_most, between, record
from webapp.games.trine.rules.attributes import ASPECT_NAMES, Aspect, Attribute
from webapp.games.trine.rules.damage_types import in_words

AVERAGE = 3
MAX_RANK = 40
MAX_VALUES = 50
MAX_BUILD_POINTS = 999
TYPED_PER_POINT = 3
RANK_HEADER = r"R[0-9][0-9/]*(?:\([0-9/-]*\))?"

Points = Annotated[int, between(0, 100)]
Wildcards = Annotated[int, between(0, 99)]
GearValues = Annotated[dict[Key, Annotated[int, between(0, 999)]], at_most(MAX_VALUES)]
Deals = Annotated[dict[Key, Amount], NotEmpty("say how much damage it deals", max_length=50)]
_GEAR = Fact(itemised=True, asks_first=True)


class _OrDash:
    """A file may give a missing Attribute as a dash, and the schema says so."""

    def __get_pydantic_json_schema__(self, schema: Schema, handler: Callable[[Schema], Schema]) -> Schema:
        return {"anyOf": [*handler(schema)["anyOf"], {"const": "-"}]}


def points_for(values: Mapping[str, int]) -> int:
    """T12: a build point buys 1 for a whole Aspect, or 3 of typed values."""
    whole = sum(value for name, value in values.items() if name in ASPECT_NAMES)
    return whole + ceil((sum(values.values()) - whole) / TYPED_PER_POINT)


def overspends(values: Mapping[str, int], paid: int | None) -> bool:
    return paid is not None and points_for(values) > paid


@record
class Gear:
    id: OnSheet[Id] = ""
    name: OnSheet[Name]
    points: OnSheet[Annotated[Annotated[int, between(0, MAX_BUILD_POINTS)] | None, Fact(label="build points")]] = None
    """Build points paid for it, if the table keeps count."""

    @property
    def values(self) -> dict[str, int]:
        raise NotImplementedError

    @property
    def points_used(self) -> int:
        return points_for(self.values)

    @property
    def overspent(self) -> bool:
        return overspends(self.values, self.points)


@record
class Armor(Gear):
    worn: OnSheet[bool] = True
    against: OnSheet[GearValues] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, int]:
        return self.against


@record
class Weapon(Gear):
    deals: OnSheet[GearValues] = field(default_factory=dict)

    @property
    def values(self) -> dict[str, int]:
        return self.deals

    @property
    def amounts(self) -> dict[str, int]:
        """Those above 0, which a hit can deal."""
        return {name: amount for name, amount in self.deals.items() if amount}


@record
class Trine(Part):
    key: ClassVar[str] = "trine"
    label: ClassVar[str] = "Attributes"
    derived: ClassVar[Derived] = {
        "current": lambda trine, *_: {attribute: trine.current(attribute) for attribute in Attribute},
        "bids": lambda trine, *_: {attribute: trine.bid(attribute) for attribute in Attribute},
        "scores": lambda trine, *_: {aspect: trine.score(aspect) for aspect in Aspect},
        "incapacitated": lambda trine, *_: trine.incapacitated,
    }

    rank: OnSheet[
        Annotated[str, Line("a rank header looks like R1/1(27/0)", max_length=MAX_RANK, pattern=f"^({RANK_HEADER})?$")]
    ] = ""
    base: OnSheet[
        Annotated[dict[Attribute, Annotated[Points | None, _OrDash()]], Fact(same_as="damage", words={None: "a dash"})]
    ] = field(default_factory=dict)
    damage: OnSheet[Annotated[dict[Attribute, Points], Fact(label="damage to", same_as="base")]] = field(
        default_factory=dict
    )
    spent: OnSheet[Annotated[dict[Attribute, Points], Fact(label="spent tokens of")]] = field(default_factory=dict)
    """T13: the tokens that have been bid in this Conflict."""
    wildcards: OnSheet[Annotated[Wildcards, Fact(label="Wildcards")]] = 1
    wildcards_used: OnSheet[Annotated[Wildcards, Fact(label="Wildcards used")]] = 0
    armor: OnSheet[Annotated[tuple[Armor, ...], at_most(60), _GEAR]] = ()
    weapons: OnSheet[Annotated[tuple[Weapon, ...], at_most(60), _GEAR]] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "base", dict.fromkeys(Attribute, AVERAGE) | self.base)
        object.__setattr__(self, "damage", dict.fromkeys(Attribute, 0) | self.damage)
        object.__setattr__(self, "spent", dict.fromkeys(Attribute, 0) | self.spent)

    def current(self, attribute: Attribute) -> int | None:
        base = self.base[attribute]
        return None if base is None else base - self.damage[attribute]

    def remaining(self, aspect: Aspect) -> dict[Attribute, int]:
        """The current value of each Attribute that is not a dash."""
        return {each: left for each in aspect.attributes if (left := self.current(each)) is not None}

    def score(self, aspect: Aspect) -> int:
        """T2: a third of the base values, and at least 1 if there is anything at all."""
        total = sum(self.base[attribute] or 0 for attribute in aspect.attributes)
        return max(total // 3, min(total, 1))

    def unspent(self, attribute: Attribute) -> int:
        return max(0, (self.current(attribute) or 0) - self.spent[attribute])

    def bid(self, attribute: Attribute) -> int | None:
        """T13: the most that may be bid with it."""
        return None if self.base[attribute] is None else min(self.unspent(attribute), self.score(attribute.aspect))

    def best_bid(self, aspect: Aspect) -> int:
        return max(self.bid(each) or 0 for each in aspect.attributes)

    def playable(self, aspect: Aspect) -> list[Attribute]:
        return [each for each, left in self.remaining(aspect).items() if left]

    @property
    def playable_aspects(self) -> list[Aspect]:
        return [aspect for aspect in Aspect if self.playable(aspect)]

    @property
    def wildcards_left(self) -> int:
        return max(0, self.wildcards - self.wildcards_used)

    @property
    def has_spent(self) -> bool:
        return any(self.spent.values()) or self.wildcards_used > 0

    @property
    def incapacitated(self) -> list[Aspect]:
        """T8: the Aspects that have Attributes, all at 0."""
        return [aspect for aspect in Aspect if (left := self.remaining(aspect)) and not any(left.values())]

    def unhurt(self) -> Self:
        return replace(self, damage={}, spent={}, wildcards_used=0)

    @property
    def state(self) -> str:
        return "incapacitated" if self.incapacitated else ACTIVE

    @property
    def share_lost(self) -> float:
        """The share that is gone of the worst-hit Aspect."""
        return max(
            sum(self.damage[each] for each in aspect.attributes)
            / (sum(self.base[each] or 0 for each in aspect.attributes) or 1)
            for aspect in Aspect
        )


@record
class WaitingDamage(Waiting):
    part: ClassVar[type[Part]] = Trine
    do: OnSheet[Literal["damage"]] = "damage"
    deals: OnSheet[Deals]

    @property
    def label(self) -> str:
        return f"{in_words(self.deals)} damage"


def typed_values(trine: Trine | None, waiting: Iterable[Waiting]) -> list[tuple[str, dict[str, int]]]:
    """Everything on a sheet that gives amounts by damage type, with what to call it."""
    gear = (*trine.armor, *trine.weapons) if trine else ()
    hits = [("a waiting hit", each.deals) for each in waiting if isinstance(each, WaitingDamage)]
    return hits + [(each.name, each.values) for each in gear]
