import pytest

from tests.printing.reading import Pdf, printed
from tests.tables import example


def cast_of(size):
    six = example()["characters"]
    return [six[n % 6] | {"id": f"c{n}", "name": f"Person{n:02}"} for n in range(size)]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_summary_has_everyone_and_the_gms_notes_on_one_page(gm, paper):
    pdf = Pdf(gm.get(f"/print.pdf?summary=1&paper={paper}"))
    assert len(pdf.pages) == 1
    assert pdf.disposition == 'inline; filename="The Drowned Abbey - GM summary.pdf"'
    assert not pdf.lacks(
        *("Ada Quill Her brother rang the abbey bell", "B4 STR 4/5 FIT 3 AGI 4", "Wrenched knee 2", "Poison Eel bite"),
        *("Crypt eel hidden from players Under the water", "Drudgery −2", "Worsens Water +1, Cold +2", "Harm."),
        "Flooded nave on Ada Quill and The Drowned Abbot · resists flame · vulnerable to shock",
    )


@pytest.mark.parametrize("query", ["", "summary=1"])
def test_tags_are_printed_with_when_they_end(app, query):
    tags = [{"name": "Prone", "until": "scene"}, {"name": "Cursed"}]
    assert not printed(app, {"name": "Ada", "tags": tags}, query=query).lacks("Tags", "Prone (this scene)", "Cursed")


@pytest.mark.parametrize("size", [0, 9, 14, 22])
def test_a_cast_of_up_to_22_fits_one_page(app, size):
    pdf = printed(app, *cast_of(size), query="summary=1&paper=letter")
    assert len(pdf.pages) == 1
    assert not pdf.lacks("Trial", *(f"Person{n:02}" for n in range(size)))


def test_a_cast_of_60_flows_on(app):
    pdf = printed(app, *cast_of(60), query="summary=1")
    assert len(pdf.pages) > 1
    assert not pdf.lacks(*(f"Person{n:02}" for n in range(60)))


def test_long_notes_are_abridged_and_say_so(app):
    pdf = printed(app, {"name": "Ada", "gm_notes": "A secret.\n" * 1900}, query="summary=1")
    assert len(pdf.pages) == 1
    assert not pdf.lacks("A secret." * 30 + "… (more on screen)")
