"""The benchmark's tables."""

from itertools import count

from tests.tables import example

_numbers = count()


def full_character(number):
    """All three parts, with gear, six merits, an injury, a poison and a Condition."""
    ada, bram, *_ = example()["characters"]
    ada["merits"]["tracks"] += bram["merits"]["tracks"]
    ada["merits"]["poisons"] = bram["merits"]["poisons"]
    ada["pulp"]["conditions"] = {"bruised": {"impairs": "daring"}}
    return ada | {"id": f"hero{number}", "name": f"Hero {number}"}


def table_of(characters):
    return {"name": "Benchmark", "characters": [full_character(number) for number in range(characters)]}


def table_like_no_other(characters):
    """Its sheets have other text than any other table's, so that tables gain nothing from each other's caches."""
    table, number = table_of(characters), next(_numbers)
    cast = [who | {"name": f"{who['name']} of {number}"} for who in table["characters"]]
    return {"name": f"Table {number}", "characters": cast}


def table_with_bench(foes):
    """Six heroes, then these foes on the bench in encounters of five with notes, and then three foes in the scene."""
    abbot = next(who for who in example()["characters"] if who["id"] == "abbot")
    names = [f"Encounter {number}" for number in range(foes // 5)]
    benched = [{"benched": True, "encounter": names[number // 5]} for number in range(foes)]
    table = table_of(6) | {"encounters": [{"name": name, "notes": "They wait in the dark. " * 10} for name in names]}
    for number, place in enumerate([*benched, {}, {}, {}]):
        table["characters"].append(abbot | {"id": f"foe{number}", "name": f"Foe {number}"} | place)
    return table


def mark(turn, who="hero0"):
    """Marks a box and clears it by turns, so that every action changes something."""
    return {"do": "mark", "who": who, "merit": "lungs", "by": -1 if turn % 2 else 1}


def wander(turn, who="hero0"):
    """Marks or clears one box, such that no sheet comes twice in 2,400 turns. A cache then gains only what it would."""
    for merit, states in (("lungs", 5), ("otter", 5), ("herbs", 6), ("cloak", 4), ("faith", 4)):
        turn, place = divmod(turn, states)
        if place < states - 1:
            return {"do": "mark", "who": who, "merit": merit, "by": -1 if turn % 2 else 1}
    raise AssertionError("Every sheet has been visited.")


def hit(turn, who):
    """A hit that is taken as suggested, and its healing, by turns."""
    return (
        {"do": "heal_all", "who": who} if turn % 2 else {"do": "damage", "who": who, "deals": {"body": 3}, "auto": True}
    )
