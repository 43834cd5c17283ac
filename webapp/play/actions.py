"""The one vocabulary that forms and the API share."""

from difflib import get_close_matches
from typing import Any

from webapp.engine.action import Action
from webapp.engine.book import Rulebook
from webapp.engine.refusal import Refusal
from webapp.play import edits
from webapp.play.undo.planning import Undo
from webapp.store.coercion import quoted
from webapp.store.documents import read

_BY_HAND = {kind.do: kind for kind in (edits.Edit, edits.Add, edits.Remove, edits.Reorder, edits.Nudge, Undo)}


def actions_in(book: Rulebook) -> dict[str, type[Action]]:
    return {**book.moves, **_BY_HAND}


def read_action(book: Rulebook, raw: Any) -> Action:
    if not isinstance(raw, dict) or not isinstance(raw.get("do"), str):
        raise Refusal('An action is an object whose “do” names it, such as {"do": "night"}.')
    name, actions = raw["do"].strip().lower(), actions_in(book)
    if name not in actions:
        guess = "".join(f" Did you mean “{near}”?" for near in get_close_matches(name[:40], actions, 1))
        raise Refusal(f"There is no action {quoted(name)}.{guess}")
    return read(actions[name], {key: value for key, value in raw.items() if key != "do"})
