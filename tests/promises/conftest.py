import shutil

import pytest
from alembic import command
from sqlalchemy import JSON, MetaData, create_engine, insert, make_url, select, text

from webapp import create_app
from webapp.store import schema


def copy_to_postgresql(file, url):
    """The same rows, in the tables that the release which wrote the file would have made there."""
    sqlite = create_engine(f"sqlite:///{file}")
    postgresql = create_engine(make_url(url).set(drivername="postgresql+psycopg"))
    with sqlite.connect() as source, postgresql.begin() as target:
        config = schema._config()
        config.attributes["connection"] = target
        command.upgrade(config, source.scalar(text("SELECT version_num FROM alembic_version")))
        (tables := MetaData()).reflect(source)
        for table in tables.sorted_tables:
            for column in table.columns:
                if isinstance(column.type, JSON):
                    column.type = JSON(none_as_null=True)
            rows = source.execute(select(table)).mappings().all()
            if rows and table.name != "alembic_version":
                target.execute(insert(table), rows)
    sqlite.dispose()
    postgresql.dispose()


@pytest.fixture
def opened(tmp_path, new_database):
    """Opens a copy of a release's database, once on SQLite and once on PostgreSQL."""
    apps = []

    def open_copy(file):
        copy, url = shutil.copyfile(file, tmp_path / "scarbook.sqlite3"), new_database()
        if url:
            copy_to_postgresql(copy, url)
        apps.append(create_app(tmp_path, url))
        return apps[-1]

    yield open_copy
    for app in apps:
        app.extensions["scarbook.host"].close()
