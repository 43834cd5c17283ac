"""Witchgates on the screens."""

from webapp.games.merits import rules
from webapp.games.merits.forms import aspects, calls, check, hit, injuries, merits, poisons, skills, table
from webapp.games.merits.rules.part import Merits
from webapp.web.screens.games import Screens

SCREENS = Screens(
    hit=hit.HarmForm,
    attack=check.CheckForm,
    foe_attack=lambda who: calls.FoeAttack if Merits.of(who).weapons else None,
    forms=(
        *(check.CheckForm, check.WordForm, calls.CallForm, calls.FoeAttack),
        *(skills.NewSkill, skills.SkillEditor, skills.ReactionsEditor),
        *(merits.NewMerit, merits.MeritEditor, merits.MeritsEditor, aspects.NewAspect, aspects.AspectEditor),
        *(injuries.NewInjury, injuries.InjuryEditor, hit.InjuryAnswer, injuries.NewWord, injuries.Success),
        *(poisons.NewPoison, poisons.Dose, poisons.Antidote, poisons.PoisonEditor),
        *(table.HouseRulesForm, table.NewFoe, table.ImportCharacter, table.HarmTypeForm),
    ),
    rules=rules,
    dice=("pool",),
    clock_hints={"scene": "side-effects end", "night": "poisons tick", "new_session": "injuries may be taken again"},
)
