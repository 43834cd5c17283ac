"""A screen is a tree of sections. Each is drawn once for its audience, and again only when what it shows has changed.

A section's template calls `section(name, *subject)` for each one inside it. The filter `apart` marks an element that is
drawn with its section, but may be sent by itself. Either must be one element, with an id.
"""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar, cast

from flask import Flask, current_app, g
from markupsafe import Markup

from webapp.cache import Cache
from webapp.play import seating
from webapp.play.seating import Seating
from webapp.play.visibility import View
from webapp.web.http.access import host
from webapp.web.live.places import Place

T = TypeVar("T")

CACHE_BYTES = 40 * 2**20
LARGEST_KEPT = 64 * 1024
# What a section costs in the cache besides its text, as measured.
_OVERHEAD_BYTES = 900
# No user's text can look like these, since it is escaped.
_MARKS = re.compile(rb'<!--section (\d+)-->|<!--apart-->(\s*<[^>]*? id="([^"]*)".*?)<!--/apart-->', re.DOTALL)

Name = tuple[str, ...]
"""A section's name, and then its subject."""
Shape = int | tuple["Shape", ...]
"""What a section shows, in a few bytes: the digest of its own text, and the shapes of any inside it."""


class Basis(NamedTuple):
    audience: Hashable
    """Screens with the same audience share one drawing."""
    state: Hashable
    """It stands for all that the section shows."""
    only: tuple[str, ...] = ()
    """If it names characters, the section is drawn from a view that has no others, and nothing of the seat."""


@dataclass(frozen=True)
class Section:
    """Its functions take the `Drawing`, and then the subject."""

    template: str
    """`{0}` and `{1}` stand for the subject."""
    given: Callable[..., Mapping[str, Any]] = lambda *_: {}
    """What the template needs, besides the view."""
    basis: Callable[..., Basis] | None = None
    """With none, it is drawn afresh each time."""


@dataclass(frozen=True)
class LiveScreen:
    sections: Mapping[str, Section]
    roots: Callable[["Drawing"], Sequence[Name]]
    """The sections that its page holds directly."""


class _Drawn(NamedTuple):
    state: Hashable
    digest: int
    texts: tuple[bytes, ...]
    """What stands before, between and after those inside it."""
    inner: tuple["Name | _Drawn", ...]


def apart(element: str) -> Markup:
    return Markup(f"<!--apart-->{element}<!--/apart-->")


def _digest(text: bytes) -> int:
    return int.from_bytes(blake2b(text, digest_size=7).digest())


def _cut_up(html: bytes, called: Sequence[Name], state: Hashable) -> _Drawn:
    pieces = _MARKS.split(html)
    inner: list[Name | _Drawn] = []
    names: list[object] = []
    for number, element, id in zip(pieces[1::4], pieces[2::4], pieces[3::4], strict=True):
        inner.append(called[int(number)] if number else _Drawn(None, _digest(element), (element,), ()))
        names.append(id or inner[-1])
    texts = tuple(pieces[::4])
    return _Drawn(state, _digest(b"\0".join((*texts, repr(names).encode()))), texts, tuple(inner))


class Drawing:
    """One screen, as one seat sees it at one moment."""

    def __init__(self, view: View, place: Place, seats: Callable[[], Seating] | None = None) -> None:
        self.view, self.place = view, place
        self._seats = seats or (lambda: seating.seating(host(), view.seat))
        self._app = current_app._get_current_object()  # type: ignore[attr-defined]
        self._sections, self._screens, self._cache = self._app.extensions["scarbook.sections"]
        self._drawn: dict[Name, _Drawn] = {}
        self._shared: dict[Callable[..., Any], Any] = {}
        g.heroes = view.heroes

    def once(self, work: Callable[["Drawing"], T]) -> T:
        """For what several of its sections need."""
        if work not in self._shared:
            self._shared[work] = work(self)
        return cast(T, self._shared[work])

    @property
    def seating(self) -> Seating:
        return self.once(_seating)

    def _draw(self, name: Name, section: Section, basis: Basis | None) -> _Drawn:
        called: list[Name] = []

        def call(*inner: str) -> Markup:
            called.append(inner)
            return Markup(f"<!--section {len(called) - 1}-->")

        view = self.view.of_only(basis.only) if basis and basis.only else self.view
        template = self._app.jinja_env.get_template(section.template.format(*name[1:]))
        context = {"view": view, "seat": view.seat, "gm": view.seat.is_gm, "table": view.table, "section": call}
        html = template.render(context, **section.given(self, *name[1:])).encode()
        drawn = _cut_up(html, called, basis and basis.state)
        if basis and len(html) <= LARGEST_KEPT:
            weight = _OVERHEAD_BYTES + len(html) + sum(map(len, name))
            self._cache.put((view.seat.table_id, basis.audience, name), drawn, weight)
        return drawn

    def _found(self, name: "Name | _Drawn") -> _Drawn:
        if isinstance(name, _Drawn):
            return name
        if (drawn := self._drawn.get(name)) is None:
            section = self._sections[name[0]]
            basis = section.basis and section.basis(self, *name[1:])
            drawn = basis and self._cache.get((self.view.seat.table_id, basis.audience, name))
            if not drawn or drawn.state != basis.state:
                drawn = self._draw(name, section, basis)
            self._drawn[name] = drawn
        return drawn

    def _shape_of(self, name: "Name | _Drawn") -> Shape:
        drawn = self._found(name)
        return (drawn.digest, *map(self._shape_of, drawn.inner)) if drawn.inner else drawn.digest

    def _texts(self, name: "Name | _Drawn") -> Iterator[bytes]:
        drawn = self._found(name)
        yield drawn.texts[0]
        for inner, text in zip(drawn.inner, drawn.texts[1:], strict=True):
            yield from self._texts(inner)
            yield text

    def section(self, *name: str) -> Markup:
        """With all that is inside it, for a page."""
        return Markup(b"".join(self._texts(name)).decode())

    def _roots(self) -> Sequence[Name]:
        screen = self._screens.get(self.place.screen)
        return screen.roots(self) if screen else ()

    def _shape(self) -> tuple[Shape, ...]:
        return tuple(map(self._shape_of, self.once(Drawing._roots)))

    @property
    def shape(self) -> tuple[Shape, ...]:
        return self.once(Drawing._shape)

    @property
    def size(self) -> int:
        """How many sections it has drawn or found."""
        return len(self._drawn)

    def _differing(self, name: "Name | _Drawn", old: Shape | None, new: Shape) -> Iterator[bytes]:
        if isinstance(old, tuple) and isinstance(new, tuple) and old[0] == new[0]:
            for each in zip(self._found(name).inner, old[1:], new[1:], strict=True):
                if each[1] != each[2]:
                    yield from self._differing(*each)
        elif old != new:
            yield from self._texts(name)

    def differences(self, shown: tuple[Shape, ...] | None) -> str:
        """The least that must be sent to a screen of this shape. Only the text decides, so it can tell no secret."""
        roots = self.once(Drawing._roots)
        old = shown if shown and len(shown) == len(roots) else [None] * len(roots)
        differing = map(self._differing, roots, old, self.shape)
        return b"".join(text for texts in differing for text in texts).decode()


def _seating(drawing: Drawing) -> Seating:
    return drawing._seats()


def register(app: Flask, screens: Mapping[str, LiveScreen]) -> None:
    sections = {name: section for screen in screens.values() for name, section in screen.sections.items()}
    app.extensions["scarbook.sections"] = sections, screens, Cache(CACHE_BYTES)
    app.jinja_env.filters["apart"] = apart
