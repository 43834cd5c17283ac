"""The No-Dice RPG, as the machinery knows it."""

from pathlib import Path

from webapp.engine.game import Game
from webapp.games.trine.print import PAPER
from webapp.games.trine.rules import (
    aftermath,
    commitments,
    conflict,
    conversion,
    damage,
    hand,
    healing,
    house_types,
    invariants,
    paste,
    references,
    settling,
)
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Trine, WaitingDamage
from webapp.games.trine.rules.spread import SpreadChoice
from webapp.games.trine.screens import SCREENS
from webapp.games.trine.welcome import WELCOME
from webapp.web.screens.manual import SettingDetails

GAME = Game(
    title="the No-Dice RPG",
    folder=Path(__file__).parent,
    part=Trine,
    extends=(HouseRules, SpreadChoice, paste.WithStatBlock, hand.WithHand),
    moves=(
        *(damage.Damage, healing.Heal, healing.HealAll, paste.Paste, conversion.ConvertArmor),
        *(conflict.OpenHand, commitments.Commit, settling.Settle, conflict.DropHand, conflict.EndConflict),
    ),
    waiting={WaitingDamage: damage.answer},
    by_default=True,
    on_clock=conflict.on_clock,
    upkeep=commitments.upkeep,
    knowing_only=hand.knowing_only,
    faults=invariants.faults,
    settled=invariants.settled,
    carry_renames=references.carried,
    bring_types=references.with_types_for,
    happenings=(conflict.CARDS,),
    aftermath=aftermath.tell,
    adapters=(SCREENS, PAPER, WELCOME, SettingDetails("damage_types", house_types.described)),
)
