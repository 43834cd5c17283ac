"""The No-Dice RPG on the screens."""

from webapp.games.trine.forms import editors, hit, stat_blocks, table
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import STANDARD_TYPES
from webapp.web.screens.games import Screens

SCREENS = Screens(
    hit=hit.DamageForm,
    forms=(
        *(editors.Attributes, editors.Heal, editors.NewGear, editors.ArmorEditor, editors.WeaponEditor),
        *(stat_blocks.Paste, stat_blocks.NewFoe, table.HouseRulesForm, table.ImportCharacter, table.DamageTypeForm),
    ),
    helpers={"aspects": Aspect, "standard_types": STANDARD_TYPES},
)
