"""A reply as a flat set of facts, which a later release may add to but must not change."""

import json
import re

# The ids that the server makes up. They differ from run to run.
_MADE_UP = re.compile(r"\b[0-9a-f]{10}\b")
# Text that is written for people, and what differs from run to run.
_FREE_TO_CHANGE = {"steps", "detail", "at", "key", "url"}


def facts(value, path=""):
    """Each value by its path. A list of things with ids also gives their order."""
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        items = {str(item.get("id", item.get("entry", n))): item for n, item in enumerate(value)}
        return {path: list(items)} | facts(items, path)
    if not isinstance(value, dict) or not value:
        return {path: value}
    found = {}
    for key, inner in value.items():
        found |= {f"{path}/{key}": type(inner).__name__} if key in _FREE_TO_CHANGE else facts(inner, f"{path}/{key}")
    return found


def difference(before, after):
    changed = {path: value for path, value in after.items() if path not in before or before[path] != value}
    return {"set": changed, "gone": [path for path in before if path not in after]}


def applied(before, change):
    return {path: value for path, value in before.items() if path not in change["gone"]} | change["set"]


def broken(known, found, gone=()):
    """The known facts that no longer hold, and those that should have gone, as (known, found)."""
    wrong = {
        path: (value, found.get(path, "missing")) for path, value in known.items() if found.get(path, ...) != value
    }
    return wrong | {path: ("gone", found[path]) for path in gone if path in found}


class Aliases:
    """Stands `made-0`, `made-1` and so on for made-up ids, in the order in which they are first seen."""

    def __init__(self):
        self._ids = []

    def _alias(self, match):
        if match[0] not in self._ids:
            self._ids.append(match[0])
        return f"made-{self._ids.index(match[0])}"

    def hide(self, value):
        return json.loads(_MADE_UP.sub(self._alias, json.dumps(value)))

    def reveal(self, value):
        return json.loads(re.sub(r"made-(\d+)", lambda match: self._ids[int(match[1])], json.dumps(value)))
