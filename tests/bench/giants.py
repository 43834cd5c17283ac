"""Tables as large as the limits allow, each large in another way."""

from dataclasses import replace
from itertools import islice, product
from string import ascii_lowercase

from sqlalchemy import update

from tests.bench.cast import full_character, mark, table_of
from tests.tables import ApiSeat
from webapp import create_app
from webapp.store import entries, models

LONG_LOG = 50_000


def with_merits(characters, merits, text=""):
    def sheet(number):
        tracks = [{"id": f"m{n}", "name": f"Merit {number} {n}", "text": text} for n in range(merits)]
        return {"id": f"hero{number}", "name": f"Hero {number}", "merits": {"tracks": tracks}}

    return {"name": "Merits", "characters": [sheet(number) for number in range(characters)]}


def most_characters():
    """500 with all three parts and 34 merits each, which is close to 4 MB."""
    table = table_of(500)
    for who, more in zip(table["characters"], with_merits(500, 28)["characters"], strict=True):
        who["merits"]["tracks"] += more["merits"]["tracks"]
    return table


def most_text():
    """Two sheets of 2 MB. One emoji makes Python keep four bytes for each letter."""
    return with_merits(2, 100, "🎲" + "lorem ipsum " * 1600)


def most_waiting():
    table = table_of(500)
    for who in table["characters"]:
        who["waiting"] = [{"do": "damage", "deals": {"cold": 1}}] * 45
    return table


def most_words():
    """396,000 different words that merits resist."""
    table, words = with_merits(440, 20), map("".join, product(ascii_lowercase, repeat=5))
    for who in table["characters"]:
        for merit in who["merits"]["tracks"]:
            merit["resists"] = list(islice(words, 45))
    return table


def with_long_log(folder):
    """Entry 1 marks a hero, and all the rest are about a hidden foe. Returns the GM's seat and a player's."""
    app = create_app(folder)
    table = table_of(2)
    table["characters"].append(full_character(2) | {"kind": "npc"})
    gm = ApiSeat.at_new_table(app.test_client(), table)
    player = gm.seat("Player", "hero0")
    for action in (mark(0), mark(0, "hero2"), mark(1, "hero2")):
        gm.do(**action)
    host = app.extensions["scarbook.host"]
    with host.database.writing() as connection:
        pair = [entries.numbered(connection, gm.table_id, number) for number in (2, 3)]
        for number in range(4, LONG_LOG + 2):
            entry = replace(pair[number % 2], number=number)
            entries.write(connection, entries.prepared(connection, gm.table_id, entry, None))
        connection.execute(update(models.tables).filter_by(id=gm.table_id).values(revision=LONG_LOG + 1))
    host.close()
    return gm, player
