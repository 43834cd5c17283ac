"""Witchgates, as the machinery knows it."""

from pathlib import Path

from webapp.engine.calls import answer_call
from webapp.engine.game import Game
from webapp.games.merits.print import PAPER
from webapp.games.merits.rules import (
    aftermath,
    checks,
    clock,
    harm,
    house_types,
    injuries,
    invariants,
    poison_names,
    poisons,
    references,
    scene,
    tracks,
)
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.calls import CalledCheck
from webapp.games.merits.rules.house_rules import HouseRules
from webapp.games.merits.rules.part import Merits, WaitingDose, WaitingHarm
from webapp.games.merits.rules.placing import MeritChoice
from webapp.games.merits.screens import SCREENS
from webapp.games.merits.welcome import WELCOME
from webapp.web.screens.manual import SettingDetails

GAME = Game(
    title="Witchgates",
    folder=Path(__file__).parent,
    part=Merits,
    extends=(HouseRules, Scene, MeritChoice),
    moves=(
        *(harm.Harm, tracks.Mark, tracks.Burn, tracks.Restore, tracks.ClearMarks, scene.ShakeOff, scene.AddAspect),
        *(injuries.Invoke, injuries.Check, injuries.Mend, poisons.Dose, poisons.Tick, poisons.Purge, poisons.Antidote),
        *(checks.RollCheck, injuries.LostWord),
    ),
    waiting={WaitingHarm: harm.answer, WaitingDose: poisons.answer, CalledCheck: answer_call},
    by_default=True,
    on_clock=clock.pass_time,
    faults=invariants.faults,
    settled=invariants.settled,
    check_new_settings=references.check_names,
    carry_renames=references.carried,
    follow_sheet=poison_names.followed,
    bring_types=references.with_types_for,
    happenings=aftermath.HAPPENINGS,
    aftermath=aftermath.tell,
    wounds=aftermath.wounds,
    reminders=("M11",),
    adapters=(SCREENS, PAPER, WELCOME, SettingDetails("harm_types", house_types.described)),
)
