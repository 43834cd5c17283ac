"""A screen is a tree of sections. Each is drawn once for its audience, and again only when what it shows has changed.

A section's template calls `section(name, *subject)` for each one inside it. The filter `apart` marks an element that is
drawn with its section, but may be sent by itself. The outermost elements of either need an id and `data-live`.
`{% call kept(...) %}` saves drawing a block again with the rest, and is given all that the block shows beyond the
table's outline.
"""

import zlib
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

from flask import Flask, current_app, g
from jinja2 import Environment
from markupsafe import Markup
from pydantic_core import to_json

from webapp.cache import Cache
from webapp.engine.cached import cached_property
from webapp.play import seating
from webapp.play.moments import Moment
from webapp.play.seating import Seating
from webapp.play.visibility import View
from webapp.web.http.access import host
from webapp.web.live.cutting import Name, Plan, Text, apart, cut_up, place_for
from webapp.web.live.places import Place

T = TypeVar("T")

# An open screen needs its plans at every change. Texts are needed for a page, and blocks for a section's next change.
PLANS_BYTES, TEXTS_BYTES, BLOCKS_BYTES = 14 * 2**20, 4 * 2**20, 12 * 2**20
LARGEST_KEPT = 64 * 1024
# What each costs in a cache besides its text, and each thing inside it, as measured.
_OVERHEAD_BYTES, _BYTES_EACH = 550, 130

Shape = int | tuple["Shape", ...]
"""What a section shows, in a few bytes: the digest of its own text, and the shapes of any inside it."""
Blocks = dict[int, bytes]
"""A section's kept blocks, compressed, by what each shows."""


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


class _Studio(NamedTuple):
    """An app's own. Each cache has one entry for a section and an audience, with the state that it was drawn in."""

    environment: Environment
    sections: Mapping[str, Section]
    screens: Mapping[str, LiveScreen]
    plans: Cache[tuple[int, Plan]]
    texts: Cache[tuple[int, Text]]
    blocks: Cache[Blocks]


def context_of(view: View) -> dict[str, Any]:
    """What every template at a table is given."""
    return {"view": view, "seat": view.seat, "gm": view.seat.is_gm, "table": view.table}


class Drawing:
    """One screen, as one seat sees it at one moment."""

    def __init__(
        self, view: View, place: Place, moment: Moment | None = None, seats: Callable[[], Seating] | None = None
    ) -> None:
        """What `moment` and `seats` give need not be read again."""
        self.view, self.place, self.moment = view, place, moment
        self.outline = hash((view.stamps.outline, view.seat.plays))
        self._seats = seats or (lambda: seating.seating(host(), view.seat))
        self._studio: _Studio = current_app.extensions[__name__]
        self._plans: dict[Name, Plan] = {}
        self._texts: dict[Name, Text] = {}
        self._shared: dict[Callable[..., Any], Any] = {}
        self._narrowed: dict[tuple[str, ...], View] = {(): view}
        g.heroes = view.heroes

    def once(self, work: Callable[["Drawing"], T]) -> T:
        """For what several of its sections need."""
        if work not in self._shared:
            self._shared[work] = work(self)
        return cast(T, self._shared[work])

    @cached_property
    def seating(self) -> Seating:
        return self._seats()

    def _basis(self, name: Name) -> Basis | None:
        basis_of = self._studio.sections[name[0]].basis
        return basis_of and basis_of(self, *name[1:])

    def _slot(self, name: Name, basis: Basis) -> tuple[Hashable, ...]:
        return self.view.seat.table_id, basis.audience, *name

    def _render(self, name: Name, only: tuple[str, ...], last: Blocks) -> tuple[Plan, Text, Blocks]:
        called: list[Name] = []
        blocks: Blocks = {}

        def call(*inner: str) -> Markup:
            called.append(inner)
            return place_for(len(called) - 1)

        def kept(*shows: object, caller: Callable[[], str]) -> Markup:
            key = hash((view.stamps.outline, view.seat.plays, to_json(shows, fallback=repr)))
            html = zlib.decompress(last[key]).decode() if key in last else caller()
            blocks[key] = last.get(key) or zlib.compress(html.encode(), level=1)
            return Markup(html)

        section = self._studio.sections[name[0]]
        view = self._narrowed[only] = self._narrowed.get(only) or self.view.of_only(only)
        context = context_of(view) | {"section": call, "kept": kept, **section.given(self, *name[1:])}
        html = self._studio.environment.get_template(section.template.format(*name[1:])).render(context)
        return *cut_up(html.encode(), called), blocks

    def _draw(self, name: Name, basis: Basis | None) -> None:
        if not basis:
            self._plans[name], self._texts[name], _ = self._render(name, (), {})
            return
        studio, slot, state = self._studio, self._slot(name, basis), hash(basis.state)
        plan, text, blocks = self._render(name, basis.only, studio.blocks.get(slot) or {})
        self._plans[name], self._texts[name] = plan, text
        overhead = _OVERHEAD_BYTES + _BYTES_EACH * len(plan.inner)
        studio.plans.put(slot, (state, plan), overhead)
        if (size := sum(map(len, (*text.around, *text.inner)))) <= LARGEST_KEPT:
            studio.texts.put(slot, (state, text), overhead + size)
            if blocks:
                studio.blocks.put(slot, blocks, overhead + sum([_BYTES_EACH + len(each) for each in blocks.values()]))

    def _found(self, name: Name, cache: Cache[tuple[int, T]], own: dict[Name, T]) -> T:
        if name not in own:
            basis = self._basis(name)
            if basis and (found := cache.get(self._slot(name, basis))) and found[0] == hash(basis.state):
                own[name] = found[1]
            else:
                self._draw(name, basis)
        return own[name]

    def _plan(self, name: Name) -> Plan:
        return self._found(name, self._studio.plans, self._plans)

    def _text(self, name: Name) -> Text:
        return self._found(name, self._studio.texts, self._texts)

    def _shape_of(self, name: Name) -> Shape:
        digest, inner = self._plan(name)
        if not inner:
            return digest
        return digest, *[each if isinstance(each, int) else self._shape_of(each) for each in inner]

    def _whole(self, name: Name | bytes) -> Iterator[bytes]:
        if isinstance(name, bytes):
            yield name
            return
        around, inner = self._text(name)
        yield around[0]
        for each, text in zip(inner, around[1:], strict=True):
            yield from self._whole(each)
            yield text

    def section(self, *name: str) -> Markup:
        """With all that is inside it, for a page."""
        return Markup(b"".join(self._whole(name)).decode())

    @cached_property
    def _roots(self) -> Sequence[Name]:
        screen = self._studio.screens.get(self.place.screen)
        return screen.roots(self) if screen else ()

    @cached_property
    def shape(self) -> tuple[Shape, ...]:
        return tuple(map(self._shape_of, self._roots))

    @property
    def size(self) -> int:
        """How many pieces its shape has."""
        return len(self._roots) + sum([len(plan.inner) for plan in self._plans.values()])

    def _differing(self, name: Name, old: Shape | None, new: Shape) -> Iterator[bytes]:
        if old == new:
            return
        if not (isinstance(old, tuple) and isinstance(new, tuple) and old[0] == new[0]):
            yield from self._whole(name)
            return
        for place, (inner, was, now) in enumerate(zip(self._plan(name).inner, old[1:], new[1:], strict=True)):
            if not isinstance(inner, int):
                yield from self._differing(inner, was, now)
            elif was != now:
                yield from self._whole(self._text(name).inner[place])

    def differences(self, shown: tuple[Shape, ...] | None) -> Iterator[bytes]:
        """The least that must be sent to a screen of this shape. Only the text decides, so it can tell no secret."""
        roots = self._roots
        old = shown if shown and len(shown) == len(roots) else [None] * len(roots)
        return chain.from_iterable(map(self._differing, roots, old, self.shape))


def register(app: Flask, screens: Mapping[str, LiveScreen]) -> None:
    sections = {name: section for screen in screens.values() for name, section in screen.sections.items()}
    caches = Cache[Any](PLANS_BYTES), Cache[Any](TEXTS_BYTES), Cache[Any](BLOCKS_BYTES)
    app.extensions[__name__] = _Studio(app.jinja_env, sections, screens, *caches)
    app.jinja_env.filters["apart"] = apart
