"""Drawing a screen: the whole document the first time, and only its inside after that."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from flask import Response, current_app, g, make_response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.play.visibility import View
from webapp.store.seats import Seat
from webapp.web.http.access import cookie_key, sign_in
from webapp.web.live.cutting import Name
from webapp.web.live.places import place_at
from webapp.web.live.sections import Basis, Drawing, LiveScreen, Section, context_of
from webapp.web.live.shown import token_for
from webapp.web.screens.masthead import TOP, masthead_of, top_of

_REQUESTS = Section(
    "table/requests.html",
    lambda drawing: {"seating": drawing.seating},
    lambda drawing: Basis("gm", tuple(drawing.seating.requests.items())),
)


def at_table(view: View) -> dict[str, Any]:
    g.heroes = view.heroes  # They share out the colours for faces.
    return context_of(view)


def fragment(template: str, view: View, **context: Any) -> str:
    # Flask's own way to draw one costs as much as a small fragment, for signals and hooks that nothing here uses.
    return current_app.jinja_env.get_template(template).render(at_table(view), **context)


def page(template: str, **context: Any) -> Response:
    inside = "HX-Request" in request.headers
    if not inside and not session.permanent:
        session.permanent = True  # Or the CSRF token would not outlive a phone's browser being closed.
    response = make_response(render_template(template, **({"view": None, "who": None, "inside": inside} | context)))
    if inside:
        response.headers["HX-Retarget"] = "#page"
        # For a link, htmx itself scrolls to the top or to the link's anchor.
        response.headers["HX-Reswap"] = "innerHTML" if "HX-Boosted" in request.headers else "innerHTML show:window:top"
    return response


def table_page(template: str, view: View, **context: Any) -> Response:
    if view.seat.watches:  # Every such page has buttons, and none of them would work.
        return make_response(redirect(url_for("wall.show"), 303))
    drawing = Drawing(view, place_at(request.full_path))
    frame = {"section": drawing.section, "top": top_of(drawing), "token": token_for(drawing)}
    response = page(template, **at_table(view), **frame, masthead=drawing.once(masthead_of), **context)
    if "HX-Request" not in request.headers:
        sign_in(response, view.seat, cookie_key(view.seat.table_id) or "")
    return response


def live_screen(roots: Callable[[Drawing], Sequence[Name]], **sections: Section) -> LiveScreen:
    """A screen at a table. It also has the top, and for the GM the requests in the invitation's dialog."""

    def all_roots(drawing: Drawing) -> list[Name]:
        return [*roots(drawing), top_of(drawing), *[("requests",)] * drawing.view.seat.is_gm]

    return LiveScreen(sections | {"top": TOP, "requests": _REQUESTS}, all_roots)


def go_to(address: str) -> Response:
    """Move to another screen from a form or a tap."""
    if "HX-Request" not in request.headers:
        return make_response(redirect(address, 303))
    return Response(headers={"HX-Location": json.dumps({"path": address, "target": "#page"})})


def enter(seat: Seat, key: str) -> ResponseReturnValue:
    return sign_in(go_to(url_for("dashboard.home", table_id=seat.table_id)), seat, key)
