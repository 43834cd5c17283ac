"""The No-Dice RPG on the screens."""

from webapp.games.trine import rules
from webapp.games.trine.forms import attack, editors, gear, hands, hit, stat_blocks, table
from webapp.web.screens.games import Screens

SCREENS = Screens(
    hit=hit.DamageForm,
    attack=attack.Attack,
    forms=(
        *(attack.Attack, hands.NewHand, hands.Commit, hands.Settle),
        *(editors.Attributes, editors.Heal, gear.NewGear, gear.ArmorEditor, gear.WeaponEditor, gear.ConvertArmor),
        *(stat_blocks.Paste, stat_blocks.NewFoe, table.HouseRulesForm, table.ImportCharacter, table.DamageTypeForm),
    ),
    rules=rules,
    clock_hints=dict.fromkeys(("scene", "rest"), "spent tokens return"),
    needs=hands.needs,
)
