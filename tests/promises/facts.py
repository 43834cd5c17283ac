"""A reply as a flat set of facts, which a later release may add to but must not change."""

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


def applied(before, change):
    return {path: value for path, value in before.items() if path not in change["gone"]} | change["set"]


def broken(known, found, gone=()):
    """The known facts that no longer hold, and those that should have gone, as (known, found)."""
    wrong = {
        path: (value, found.get(path, "missing")) for path, value in known.items() if found.get(path, ...) != value
    }
    return wrong | {path: ("gone", found[path]) for path in gone if path in found}
