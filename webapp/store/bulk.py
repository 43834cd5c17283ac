"""Large values in the log's changes. Each is stored once for a table, however many entries hold it."""

import hashlib
import json
from typing import Any

from sqlalchemy import Connection, bindparam, select, text

from webapp.store.models import bulk

LARGE = 1000
"""Characters of JSON."""

# A shared value is written as {"": digest}. No key on a sheet is empty.
_MARK = ""
_TEXT = select(bulk.c.text).where(bulk.c.table_id == bindparam("table"), bulk.c.digest == bindparam("digest"))
_KEEP = text("INSERT INTO bulk (table_id, digest, text) VALUES (:table, :digest, :text) ON CONFLICT DO NOTHING")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def shared(value: Any, texts: dict[str, str]) -> Any:
    """The value with its large parts moved to `texts`. Two sheets that differ in one box share all the rest."""
    if len(_json(value)) < LARGE:
        return value
    if isinstance(value, dict):
        value = {key: shared(inner, texts) for key, inner in value.items()}
    elif isinstance(value, list):
        value = [shared(item, texts) for item in value]
    written = _json(value)
    digest = hashlib.sha256(written.encode()).hexdigest()[:32]
    texts[digest] = written
    return {_MARK: digest}


def keep(connection: Connection, table_id: str, texts: dict[str, str]) -> None:
    if texts:
        connection.execute(_KEEP, [{"table": table_id, "digest": key, "text": each} for key, each in texts.items()])


class Reader:
    """Parses JSON with its shared values put back, and counts what it has read."""

    def __init__(self, connection: Connection, table_id: str) -> None:
        self._connection, self._table_id = connection, table_id
        self._texts: dict[str, str] = {}
        self.size = 0

    def parse(self, written: str) -> Any:
        self.size += len(written)
        return json.loads(written, object_hook=self._whole)

    def _whole(self, value: dict[str, Any]) -> Any:
        if (digest := value.get(_MARK)) is None:
            return value
        if digest not in self._texts:
            found = self._connection.execute(_TEXT, {"table": self._table_id, "digest": digest})
            self._texts[digest] = found.scalar_one()
        return self.parse(self._texts[digest])
