"""JSON Schemas, made from the declarations of the records."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from webapp.engine.book import Rulebook
from webapp.store.documents import Document, adapter
from webapp.store.files import FORMAT

# In JavaScript and Go `\w` is ASCII alone, and Python has no `\p{L}`, so these let through all that is not ASCII.
_CLASSES = {r"[^\W\d_]": r"(?:[A-Za-z]|[^\x00-\x7f])", r"[\w-]": r"(?:[A-Za-z0-9_-]|[^\x00-\x7f])"}


class _Generator(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        """Where two games have a record of one name, each is told by its game's key and not by its module."""
        return super().normalize_name(re.sub(r"^\w+\.games\.(\w+)\.[\w.]*\.", lambda found: found[1].title(), name))

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _portable_pattern(pattern: str) -> str:
    for ours, shared in _CLASSES.items():
        pattern = pattern.replace(ours, shared)
    return pattern


def _portable(node: Any) -> Any:
    """The same schema in the words that every validator shares."""
    if isinstance(node, list):
        return list(map(_portable, node))
    if not isinstance(node, dict):
        return node
    found = {key: _portable(value) for key, value in node.items() if key != "discriminator"}
    if isinstance(found.get("pattern"), str):
        found["pattern"] = _portable_pattern(found["pattern"])
    if "patternProperties" in found:
        found["patternProperties"] = {_portable_pattern(key): each for key, each in found["patternProperties"].items()}
    return found


def definitions(book: Rulebook, others: Iterable[Any], folder: str) -> tuple[dict[Any, str], dict[str, Document]]:
    """The name of the table's schema and of each other type's, and all the schemas that they need, by name.

    `folder` is where the caller will put them, such as `#/$defs/`.
    """
    parts = [game.part for game in book.games.values()]
    deriving: list[Any] = [book.table, book.character, *parts]
    wanted = [(kind, "validation", adapter(kind)) for kind in dict.fromkeys([*deriving, book.settings, *others])]
    refs, whole = TypeAdapter.json_schemas(
        wanted,  # type: ignore[arg-type]
        ref_template=folder + "{model}",
        schema_generator=_Generator,
    )
    names = {kind: ref["$ref"].removeprefix(folder) for (kind, _), ref in refs.items()}
    found: dict[str, Document] = _portable(whole["$defs"])
    for definition in found.values():
        fields = definition.get("properties", {})
        fields.get("id", {}).pop("default", None)
        if "const" in fields.get("do", ()):
            definition["required"] = ["do", *definition.get("required", ())]
    for kind in deriving:
        found[names[kind]]["properties"] |= {name: {"description": "Ignored on import."} for name in kind.derived}
    found[names[book.character]].pop("description", None)
    found[names[book.settings]]["properties"]["parts"]["maxItems"] = len(parts)
    found[names[book.table]]["properties"] |= {
        "portraits": {"type": "object", "additionalProperties": {"type": "string"}},
        "format": {"const": FORMAT},
    }
    return names, found


def file_schema(book: Rulebook) -> Document:
    """The JSON Schema of a table file as Scarbook writes it."""
    names, found = definitions(book, (), "#/$defs/")
    for definition in found.values():
        if "properties" in definition:
            definition["additionalProperties"] = False
    table = found.pop(names[book.table]) | {"title": "Scarbook table file"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": found} | table
