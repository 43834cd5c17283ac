"""The one vocabulary that forms and the API share."""

from difflib import get_close_matches
from typing import Any

from webapp.engine import cast
from webapp.engine.action import Action
from webapp.engine.book import MOVES
from webapp.engine.refusal import Refusal
from webapp.play import edits
from webapp.play.undo.planning import Undo
from webapp.store.coercion import quoted
from webapp.store.documents import read

_BY_HAND: tuple[type[Action], ...] = (
    edits.Edit,
    edits.Add,
    edits.Remove,
    edits.Reorder,
    edits.Nudge,
    cast.AddCharacter,
    cast.ImportCharacter,
    cast.Copy,
    cast.Delete,
    Undo,
)
ACTIONS: dict[str, type[Action]] = {kind.do: kind for kind in (*MOVES, *_BY_HAND)}


def read_action(raw: Any) -> Action:
    if not isinstance(raw, dict) or not isinstance(raw.get("do"), str):
        raise Refusal('An action is an object whose “do” names it, such as {"do": "night"}.')
    name = raw["do"].strip().lower()
    if name not in ACTIONS:
        guess = "".join(f" Did you mean “{near}”?" for near in get_close_matches(name[:40], ACTIONS, 1))
        raise Refusal(f"There is no action {quoted(name)}.{guess}")
    return read(ACTIONS[name], {key: value for key, value in raw.items() if key != "do"})
