"""The Carrington Event, as the machinery knows it."""

from pathlib import Path

from webapp.engine.calls import answer_call
from webapp.engine.game import Game
from webapp.games.pulp.print import PAPER
from webapp.games.pulp.rules import (
    aftermath,
    answering,
    clock,
    defeat,
    growth,
    hand_edits,
    invariants,
    rolling,
    sacrifice,
    telling,
)
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.part import Pulp, WaitingDefeat, WaitingSacrifice
from webapp.games.pulp.screens import SCREENS
from webapp.games.pulp.welcome import WELCOME

GAME = Game(
    title="The Carrington Event",
    folder=Path(__file__).parent,
    part=Pulp,
    extends=(HouseRules, answering.DefeatAnswer),
    moves=(
        *(defeat.Defeat, defeat.Impair, defeat.RuleDeath, defeat.Concede, defeat.Retire),
        *(telling.GetAway, telling.Consequence, rolling.RollAbility),
        *(sacrifice.Sacrifice, sacrifice.PushOn, sacrifice.UseSurge, growth.Award, growth.Advance, growth.Manifest),
    ),
    waiting={WaitingDefeat: answering.answer, WaitingSacrifice: sacrifice.make, rolling.CalledAbility: answer_call},
    by_default=True,
    on_clock=clock.pass_time,
    faults=invariants.faults,
    settled=invariants.settled,
    tell_edit=hand_edits.tell,
    happenings=aftermath.HAPPENINGS,
    aftermath=aftermath.tell,
    wounds=aftermath.wounds,
    adapters=(SCREENS, PAPER, WELCOME),
)
