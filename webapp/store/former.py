"""Deleted characters, of whom the log still speaks."""

from sqlalchemy import Connection, func, literal, select

from webapp.store.models import characters, topics
from webapp.store.topics import about


def name_of(connection: Connection, table_id: str, id: str) -> str | None:
    name: str | None = connection.scalar(select(characters.c.name).filter_by(table_id=table_id, id=id))
    return name


def latest(connection: Connection, table_id: str, most: int, hidden_too: bool) -> dict[str, str]:
    """Their names by their ids, starting with the one whom the log last spoke of."""
    theirs = (topics.c.table_id == table_id) & (topics.c.topic == literal(about("")) + characters.c.id)
    last = select(func.max(topics.c.number)).where(theirs).scalar_subquery()
    gone = (characters.c.table_id == table_id) & characters.c.document.is_(None)
    query = select(characters.c.id, characters.c.name).where(gone).order_by(last.desc(), characters.c.name).limit(most)
    known = query.where(characters.c.shown != "nothing", ~characters.c.backstage)
    return dict(connection.execute(query if hidden_too else known).all())
