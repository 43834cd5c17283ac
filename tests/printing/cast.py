"""Characters that try a page's limits."""

MARKUP = '#panic("x") *bold* _it_ $x^2$ <b>&amp; @ref [a] \\n `c` // -- ...'


def full_hero():
    """As much as must fit on one page."""
    merits = ["Oilskin cloak", "Diver's lungs", "Tame otter", "Sea legs", "Harbour gossip", "Lucky coin"]
    return {
        "id": "zoe",
        "name": "Zoë Ångström-Nuñez",
        "notes": "Diver and salvager. Owes the harbourmaster a boat.",
        "trine": {
            "base": {"STR": 7, "PRE": None},
            "damage": {"STR": 5},
            "armor": [
                {"name": "Brigandine", "against": {"piercing": 4, "fire": 1}, "points": 1},
                {"name": "Cotton robe", "against": {"heat": 2}, "worn": False},
                {"name": "Ward", "against": {"spirit": 1}},
            ],
            "weapons": [{"name": "Sabre", "deals": {"slashing": 2}}, {"name": "Harpoon", "deals": {"impaling": 3}}],
        },
        "merits": {
            "tracks": [{"name": name, "marked": 2, "burned": 1, "text": "Good in a storm."} for name in merits],
            "resists": ["cold"],
            "vulnerable": ["sonic"],
            "effects": ["brutalized"],
            "injuries": [{"name": "Wrenched knee", "severity": 2, "invoked": "own"}],
            "poisons": [{"name": "Adder bite", "pattern": "worsening", "ticks": 1, "blocked": 1, "harm": "acidic"}],
            "lost_words": ["Vesper"],
        },
        "pulp": {
            "abilities": {"courage": "great", "shenanigans": "spectacular"},
            "stress": 2,
            "conditions": {"bruised": {"impairs": "shenanigans", "note": "Fell down the stair"}},
            "xp": 17,
            "surge": 3,
        },
    }


def overfull_hero():
    hero = full_hero() | {
        "id": "most",
        "name": "W" * 120,
        "notes": "".join(f"Note{n:03} runs on. " for n in range(600)),
    }
    hero["waiting"] = [{"do": "harm", "level": "high", "types": ["flame"]}, {"do": "damage", "deals": {"cold": 3}}]
    hero["trine"] |= {"base": {"REA": 100, "KNO": 100, "QUI": 100, "WIL": 0, "PRE": 0, "INT": 0}, "damage": {"REA": 1}}
    hero["trine"]["armor"] += [{"name": f"Plate{n:02}" + "m" * 10 * n, "against": {"body": 999}} for n in range(11)]
    hero["merits"]["tracks"] = [
        {
            "name": f"Merit{n:02}" + "W" * (n % 3 * 50),
            "boxes": 12,
            "marked": 4,
            "burned": 3,
            "text": "Words. " * (n % 7) ** 3,
        }
        for n in range(30)
    ]
    hero["merits"]["poisons"] += [{"name": "V" * 120, "boxes": 12, "pattern": "countdown", "effect": "dizzy " * 80}]
    hero["merits"]["injuries"] += [{"name": "I" * 120, "severity": 12}]
    hero["pulp"] |= {"knacks": ["bamboozled", "broken"], "state": "taken_out", "xp": 99_999, "power_max": 99}
    hero["pulp"]["abilities"]["courage"] = "legendary"
    hero["pulp"]["conditions"]["broken"] = {"note": "N" * 500}
    return hero


def hero_writing(text):
    """With the same text wherever a sheet takes any."""
    return {
        "id": "scribe",
        "name": text,
        "notes": text,
        "trine": {"weapons": [{"name": text, "deals": {"fire": 1}}]},
        "merits": {"tracks": [{"name": text, "text": text}], "injuries": [{"name": text}], "poisons": [{"name": text}]},
        "pulp": {"conditions": {"bruised": {"note": text}}},
    }
