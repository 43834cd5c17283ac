"""T11: the rows of a spreadsheet or a Markdown table, written out as the lines that a person would type."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from webapp.games.trine.rules.stat_blocks.copied_text import Line, folded
from webapp.games.trine.rules.stat_blocks.gear_values import ValueReader
from webapp.games.trine.rules.stat_blocks.labels import as_label

MAX_COLUMNS = 60

_PARTINGS = ("\t|│", ",", ";")
_QUANTITY = re.compile(r"qty\.?|quantity|count|number", re.IGNORECASE)
_PLAIN_COLUMN = re.compile(r"type|kind|category|values?|#|no\.?", re.IGNORECASE)


def _cells(text: str, parting: str) -> list[str]:
    end = rf"(?:[{parting}]|$)"
    found = re.findall(rf'("[^"]*"(?={end})|(?:\([^()]*\)|[^{parting}])*+){end}', text.removeprefix("|"))
    cells = [cell.strip() for cell in found]
    return [cell[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")*"', cell) else cell for cell in cells]


def _is_known_column(head: str) -> bool:
    return bool(as_label(folded(head)) or _QUANTITY.fullmatch(head) or _PLAIN_COLUMN.fullmatch(head))


def _is_header(cells: Sequence[str], reader: ValueReader) -> bool:
    """Most of its words are known, or all that are not are damage types."""
    filled = [cell for cell in cells if cell]
    if not 1 < len(filled) <= MAX_COLUMNS or any(re.search(r"[\d(（:]", cell) for cell in filled):
        return False
    unknown = [cell for cell in filled if not _is_known_column(cell)]
    return 2 * len(unknown) < len(filled) or (len(unknown) < len(filled) and all(map(reader.type_named, unknown)))


def _is_name_column(head: str) -> bool:
    return head.lower() in ("name", "item")


@dataclass
class _Part:
    text: str
    label: str = ""
    head: str = ""
    values: list[str] = field(default_factory=list)

    @property
    def could_be_name(self) -> bool:
        column = as_label(self.label)
        return not (as_label(folded(self.text)) or (column and column.topic == "prose"))

    def written(self) -> str:
        return self.label + self.text + (f" ({'/'.join(self.values)})" if self.values else "")


class _Row:
    def __init__(self, reader: ValueReader) -> None:
        self.reader = reader
        self.parts: list[_Part] = []
        self.kind = self.count = ""

    def add(self, cell: str, head: str) -> None:
        column, label = as_label(folded(head)), as_label(folded(cell))
        topic, under = (column.topic, f"{column.word}: ") if column and column.topic != "name" else ("", "")
        if cell.isdecimal() and _QUANTITY.fullmatch(head):
            self.count = f" x{cell}"
        elif cell.isdecimal() and self.reader.type_named(head):
            self._add_values(f"{head} {cell}", "")
        elif self.parts and topic != "prose" and self.reader.can_read(cell.strip("()")):
            self._add_values(cell.strip("()"), under if column and column.into else "")
        elif label and label.into and _PLAIN_COLUMN.fullmatch(head):
            self.kind = f"{label.word}: "
        elif re.fullmatch(r"[0-9@]{0,3} ?\([0-9@/ -]+\)", folded(cell)) and self.reader.type_named(head):
            self.parts.append(_Part(f"{head} {cell}"))
        elif cell.startswith("(") and self.parts:
            self.parts[-1].text += f" {cell}"
        elif cell.strip("-–—"):
            self.parts.append(_Part(cell, under, head))

    def _add_values(self, values: str, kind: str) -> None:
        """They go with the cell that is most likely their name, or else take their column's."""
        names = [part for part in reversed(self.parts) if part.could_be_name]
        part = next((part for part in names if part.label or _is_name_column(part.head)), names[0] if names else None)
        if not part or names[0].text.endswith(")") or (part.values and kind and kind != part.label):
            self.parts.append(part := _Part("", kind))
        part.label = kind or part.label
        part.values.append(values)

    def written(self) -> str:
        if gear := [part for part in self.parts if part.written().endswith(")")]:
            first = gear[0]
            first.label = self.kind or first.label
            first.text, first.label, first.values = first.written() + self.count, "", []
        return "\t".join(part.written() for part in self.parts)


def _paired(cells: list[str], heads: Sequence[str], reader: ValueReader) -> Iterator[tuple[str, str]]:
    """Each cell with its column's heading. A number and a type side by side are one value."""
    heads = [*heads, *[""] * len(cells)]
    for n, cell in enumerate(cells):
        pair = cells[n : n + 2]
        if (
            n
            and any(map(str.isdecimal, pair))
            and not _QUANTITY.fullmatch(heads[n])
            and any(map(reader.type_named, pair))
        ):
            cell, cells[n + 1 : n + 2] = " ".join(pair), [""] * (len(pair) - 1)
        if cell:
            yield cell, heads[n]


def without_tables(lines: Sequence[Line], reader: ValueReader) -> Iterator[Line]:
    """Tabs and bars always part cells. Commas and semicolons do so only under a row of headings."""
    heads: list[str] = []
    parting = _PARTINGS[0]
    for line in lines:
        split = {signs: _cells(line.text, signs) for signs in _PARTINGS if re.search(f"[{signs}]", line.text)}
        if header := next((signs for signs, cells in split.items() if _is_header(cells, reader)), None):
            heads, parting = split[header], header
            if unknown := [head for head in heads if head and not (_is_known_column(head) or reader.type_named(head))]:
                yield replace(line, text="", struck=(*line.struck, *unknown))
            continue
        if parting not in split:
            heads, parting = [], _PARTINGS[0]
        cells = split.get(parting, [])
        if (1 if heads else 2) <= sum(map(bool, cells)) <= MAX_COLUMNS:
            row = _Row(reader)
            for cell, head in sorted(_paired(cells, heads, reader), key=lambda pair: not _is_name_column(pair[1])):
                row.add(cell, head)
            yield replace(line, text=row.written(), after_gap=line.after_gap and not heads)
        else:
            yield replace(line, text=line.text.strip("\t |"))
