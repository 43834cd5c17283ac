"""The floor of our stack: the least that Flask, SQLAlchemy and gevent can do for a read and for a write."""

# ruff: noqa: E402
from gevent import monkey

monkey.patch_all()

import socket
import sys

from flask import Flask, request
from gevent.pywsgi import WSGIServer
from sqlalchemy import JSON, create_engine, event
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from tests.bench.cast import full_character


class Base(DeclarativeBase):
    pass


class Sheet(Base):
    __tablename__ = "sheets"
    id: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[dict] = mapped_column(JSON)


class Entry(Base):
    __tablename__ = "log"
    id: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[dict] = mapped_column(JSON)


def build(folder):
    engine = create_engine(f"sqlite:///{folder}/floor.sqlite3")

    @event.listens_for(engine, "connect")
    def as_durable_as_scarbook(connection, _record):
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    Base.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        session.add(Sheet(id=1, data=full_character(0) | {"marks": 0}))

    app = Flask(__name__)
    page = app.jinja_env.from_string(
        "<h1>{{ sheet.name }}</h1>{% for n in range(150) %}"
        '<button name="box" value="{{ n }}" class="{{ "on" if n < sheet.marks }}">{{ n }}</button>{% endfor %}'
    )

    @app.get("/read")
    def read():
        with Session(engine) as session:
            return page.render(sheet=session.get(Sheet, 1).data)

    @app.post("/write")
    def write():
        with Session(engine) as session, session.begin():
            sheet = session.get(Sheet, 1)
            sheet.data = sheet.data | {"marks": sheet.data["marks"] + request.json["by"]}
            session.add(Entry(data=request.json))
        return {"done": True}

    return app


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = WSGIServer(listener, build(sys.argv[sys.argv.index("--data") + 1]), log=None)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    server.serve_forever()
