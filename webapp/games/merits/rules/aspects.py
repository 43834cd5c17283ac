"""M7: the facts of the scene, which the table keeps."""

from typing import Annotated

from webapp.engine.draft import Draft
from webapp.engine.fields import ITEMISED, Fact, Public
from webapp.engine.refusal import Refusal
from webapp.engine.table import Table
from webapp.engine.values import Id, Ids, Keys, Name, at_most, find, record
from webapp.games.merits.rules.part import RESISTS, VULNERABLE


@record
class SceneAspect:
    id: Public[Id] = ""
    name: Public[Name]
    on: Public[Annotated[Ids, Fact(names_characters=True)]] = ()
    resists: Public[Annotated[Keys, RESISTS]] = ()
    vulnerable: Public[Annotated[Keys, VULNERABLE]] = ()


@record
class Scene(Table):
    aspects: Public[Annotated[tuple[SceneAspect, ...], at_most(100), ITEMISED, Fact(label="scene aspects")]] = ()


def aspect_in_scene(draft: Draft, id: str) -> SceneAspect:
    if aspect := find(Scene.of(draft.table).aspects, id):
        return aspect
    raise Refusal("One of those aspects is not in the scene.", "M7")
