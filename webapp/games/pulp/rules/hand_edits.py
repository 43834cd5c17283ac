"""G6: the words for marking and clearing a Condition or an Aspect by hand."""

from collections.abc import Iterator

from webapp.engine.game import Edited
from webapp.engine.steps import listed, titled
from webapp.games.pulp.rules.conditions import Condition
from webapp.games.pulp.rules.house_rules import HouseRules


def _only_its_box_changed(before: object, after: object) -> bool:
    return isinstance(before, dict) and after == before | {"used": not before["used"]}


def tell(edited: Edited) -> Iterator[str]:
    before, after, words = edited.before, edited.after, edited.sentence
    is_condition = list(edited.path[:1]) == ["conditions"]
    if is_condition:
        name = HouseRules.of(edited.settings).condition_names.of(Condition(edited.path[1]))
        impairment = f", impairing {titled(after['impairs'])}" if after and after["impairs"] else ""
        words = (
            f"{name} ({edited.details})"
            if before and after
            else f"{name} {'marked' if after else 'cleared'}{impairment}"
        )
    elif list(edited.path[:1]) == ["aspects"] and _only_its_box_changed(before, after):
        words = f"the Aspect “{after['name']}” is {'spent' if after['used'] else 'back'}"
    yield edited.says(words)
    # Only the GM picks an Impairment, but a player can clear the Condition that holds it, so the GM is told.
    if before and not after and (is_condition or not edited.path):
        cleared = [before] if is_condition else before["conditions"].values()
        if abilities := [titled(each["impairs"]) for each in cleared if each["impairs"]]:
            yield f"{edited.who.name} sheds the Impairment of {listed(abilities)} by hand."
