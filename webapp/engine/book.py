"""The rulebook: every move, and the one way to work one out."""

from webapp.engine import clock, dice, waiting
from webapp.engine.action import Move
from webapp.engine.draft import Context, Draft, NotRolledYet, Outcome
from webapp.engine.table import Table
from webapp.games.merits.rules import harm, injuries, poisons, scene, tracks
from webapp.games.pulp.rules import defeat, growth, sacrifice
from webapp.games.trine.rules import damage, healing, paste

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
    draft = Draft(table, context)
    try:
        move.apply(draft)
    except NotRolledYet:
        draft.announce("The dice are rolled when this is applied.")
    return draft.outcome()
