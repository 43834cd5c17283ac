"""The benchmark's tables."""

from tests.tables import example


def full_character(number):
    """All three parts, with gear, six merits, an injury, a poison and a Condition."""
    ada, bram, *_ = example()["characters"]
    ada["merits"]["tracks"] += bram["merits"]["tracks"]
    ada["merits"]["poisons"] = bram["merits"]["poisons"]
    ada["pulp"]["conditions"] = {"bruised": {"impairs": "daring"}}
    return ada | {"id": f"hero{number}", "name": f"Hero {number}"}


def table_of(characters):
    return {"name": "Benchmark", "characters": [full_character(number) for number in range(characters)]}


def mark(turn, who="hero0"):
    """Marks a box and clears it by turns, so that every action changes something."""
    return {"do": "mark", "who": who, "merit": "lungs", "by": -1 if turn % 2 else 1}
