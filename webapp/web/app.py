"""Putting the application together."""

from flask import Flask
from flask_wtf.csrf import CSRFProtect

from webapp import resources
from webapp.engine.book import Rulebook
from webapp.play.host import open_host
from webapp.web import api
from webapp.web.forms import routes as forms
from webapp.web.http import assets, errors, guards, headers, hosting, uploads
from webapp.web.http.access import COOKIE_LIFE
from webapp.web.http.options import Options
from webapp.web.live import pushing, sections, taps, updates
from webapp.web.screens import (
    dashboard,
    join,
    log,
    playing_as,
    portraits,
    prepare,
    prints,
    recap,
    rules,
    sheet,
    start,
    table,
    templating,
    transfer,
    wall,
)

MAX_REQUEST_BYTES = 1024 * 1024


def build_app(book: Rulebook, options: Options) -> Flask:
    host = open_host(book, options.data, options.database)
    app = Flask("webapp", template_folder=resources.TEMPLATES, static_folder=None)
    app.extensions |= {"scarbook.host": host, "scarbook.options": options}
    live = {
        "dashboard": dashboard,
        "prepare": prepare,
        "sheet": sheet,
        "log": log,
        "recap": recap,
        "table": table,
        "rules": rules,
        wall.NAME: wall,
    }
    sections.register(app, {name: screen.LIVE for name, screen in live.items()})
    app.config.update(
        SECRET_KEY=host.database.secret_key(),
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,  # An editor sends long notes twice: as they were, and as they are.
        SESSION_COOKIE_NAME="scarbook",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFE,
        WTF_CSRF_TIME_LIMIT=None,  # A game outlasts the default hour.
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    uploads.register(app)
    guards.register(app)
    CSRFProtect(app).exempt(api.bp)
    hosting.register(app, options)
    errors.register(app)
    headers.register(app)
    templating.register(app, book)
    for module in (
        start,
        join,
        playing_as,
        *live.values(),
        forms,
        taps,
        updates,
        pushing,
        transfer,
        prints,
        portraits,
        api,
        assets,
    ):
        app.register_blueprint(module.bp)
    return app
