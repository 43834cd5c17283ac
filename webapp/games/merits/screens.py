"""Witchgates on the screens."""

from webapp.games.merits.forms import aspects, hit, injuries, merits, poisons, table
from webapp.games.merits.rules.harm_types import STANDARD_HARM
from webapp.games.merits.rules.injuries import cut, success_earns_word
from webapp.games.merits.rules.side_effects import meaning
from webapp.web.screens.games import Screens

SCREENS = Screens(
    hit=hit.HarmForm,
    forms=(
        *(merits.NewMerit, merits.MeritEditor, merits.MeritsEditor, aspects.NewAspect, aspects.AspectEditor),
        *(injuries.NewInjury, injuries.InjuryEditor, injuries.NewWord, injuries.Success),
        *(poisons.NewPoison, poisons.Dose, poisons.Antidote, poisons.PoisonEditor),
        *(table.HouseRulesForm, table.NewFoe, table.ImportCharacter, table.HarmTypeForm),
    ),
    helpers={"standard_harm": STANDARD_HARM, "cut": cut, "success_earns_word": success_earns_word, "meaning": meaning},
    clock_hints={"scene": "side-effects end", "night": "poisons tick", "new_session": "injuries may be taken again"},
    rows={"tracks": "games/merits/row.html"},
)
