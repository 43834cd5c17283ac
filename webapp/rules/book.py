"""The rulebook: every move, and the one way to work one out."""

from webapp.rules import clock, dice, waiting
from webapp.rules.action import Move
from webapp.rules.merits import harm, injuries, poisons, scene, tracks
from webapp.rules.pulp import defeat, growth, sacrifice
from webapp.rules.table import Table
from webapp.rules.trine import damage, healing, paste
from webapp.rules.turn import Context, NotRolledYet, Outcome, Turn

# fmt: off
MOVES: tuple[type[Move], ...] = (
    damage.Damage, healing.Heal, healing.HealAll, paste.Paste,
    harm.Harm, tracks.Mark, tracks.Burn, tracks.Restore, tracks.ClearMarks, scene.ShakeOff, scene.AddAspect,
    injuries.Invoke, injuries.Check, injuries.Mend,
    poisons.Dose, poisons.Tick, poisons.Purge, poisons.Antidote,
    defeat.Defeat, defeat.Impair, defeat.RuleDeath, defeat.Concede, defeat.Retire,
    sacrifice.Sacrifice, sacrifice.PushOn, sacrifice.UseSurge, growth.Award, growth.Advance, growth.Manifest,
    clock.Scene, clock.Rest, clock.Night, clock.NewSession, clock.EndChapter,
    waiting.Answer, waiting.Dismiss, dice.Roll,
)
# fmt: on


def resolve(table: Table, move: Move, context: Context) -> Outcome:
    """The table after the move, with the steps that led there. Raises `Refusal` if the rules forbid it."""
    turn = Turn(table, context)
    try:
        move.apply(turn)
    except NotRolledYet:
        turn.announce("The dice are rolled when this is applied.")
    return turn.outcome()
