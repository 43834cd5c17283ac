"""Dice for anyone, rolled into the log."""

from typing import Annotated, ClassVar, Literal, NamedTuple

from webapp.engine.action import Move, Player
from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.headlines import DICE, Headline
from webapp.engine.refusal import only_gm
from webapp.engine.steps import Step, signed
from webapp.engine.values import between, record

FateKind = Literal["fate", "d6-d6"]


class FateRoll(NamedTuple):
    value: int
    faces: tuple[int, ...]
    reason: str


def fate_roll(draft: Draft, kind: FateKind) -> FateRoll:
    if kind == "d6-d6":
        first, second = draft.roll(6), draft.roll(6)
        return FateRoll(first - second, (first, second), f"One d6 minus another ({first} − {second})")
    faces = tuple(draft.roll(3) - 2 for _ in range(4))
    return FateRoll(sum(faces), faces, f"Four Fate dice ({' '.join('−0+'[face + 1] for face in faces)})")


@record
class Roll(Move):
    do: ClassVar[str] = "roll"
    dice: Literal["fate", "d6-d6", "pool"] = "fate"
    count: Annotated[int, between(1, 20)] = 1
    secret: bool = False

    def authorise(self, player: Player) -> frozenset[str]:
        if self.secret:
            raise only_gm("roll in secret")
        return frozenset()

    def _cast(self, draft: Draft) -> tuple[tuple[int, ...], str, str]:
        """Gives the faces, what they come to, and the words that go on to say why."""
        if self.dice != "pool":
            roll = fate_roll(draft, self.dice)
            return roll.faces, signed(roll.value), f". {roll.reason}"
        faces = tuple(draft.roll(6) for _ in range(self.count))
        best = max(faces)
        verdict = "a hit" if best == 6 else "a glance" if best >= 4 else "a miss"
        return faces, verdict, f": the best die of {self.count}d6 ({' '.join(map(str, faces))}) is {best}"

    def apply(self, draft: Draft) -> None:
        faces, result, reason = self._cast(draft)
        text = f"{draft.context.sender_name} {'secretly ' * self.secret}rolls {result}"
        if self.secret:
            draft.steps.append(Step(f"{text}{reason}.", "R4", Audience.GM))
        else:
            draft.announce(f"{text}{reason}.")
            data = {"game": None, "thrown": self.dice, "faces": list(faces)}
            draft.headlines.append(Headline(text, audience=Audience.EVERYONE, kind=DICE.key, strong=result, data=data))
