"""Reading the log."""


def numbers(seat, query=""):
    return [line["entry"] for line in seat.get(f"/log{query}").json["entries"]]


def test_an_entry_says_who_did_what_and_whether_it_stands(gm):
    done = gm.seat("Pat", "ada").do("mark", who="ada", merit="lungs", by=1)
    gm.do("undo", entry=1)
    undo, mark = gm.get("/log").json["entries"]
    assert mark.pop("at").endswith("+00:00")
    assert mark == {"entry": 1, "steps": done["steps"], "do": "mark", "by": "Pat", "undone": True}
    assert (undo["by"], undo["undone"]) == ("GM", False)


def test_the_log_comes_newest_first_in_pages_of_50(gm):
    for _ in range(53):
        gm.do("roll")
    assert numbers(gm) == numbers(gm, "?before=999999999999") == list(range(53, 3, -1))
    assert numbers(gm, "?before=4") == [3, 2, 1]
    assert numbers(gm, "?before=1") == numbers(gm, "?before=0") == []


def test_a_players_page_reaches_past_any_number_of_hidden_entries(gm):
    gm.do("roll")
    for _ in range(60):
        gm.do("mark", who="eel", merit="coils", by=-1)
    gm.do("roll")
    assert numbers(gm.seat("Pat")) == [62, 1]


def test_the_log_of_one_character_has_each_entry_that_speaks_of_them_even_once_they_are_deleted(gm):
    gm.do("award", who="ada", xp=1)
    gm.do("award", who="bram", xp=1)
    gm.do("award", who=["ada", "bram"], xp=1)
    gm.do("delete", who="ada")
    assert numbers(gm, "?who=ada") == numbers(gm.seat("Pat"), "?who=ada") == [4, 3, 1]
    assert numbers(gm, "?who=bram&before=3") == [2]


def test_a_bad_page_or_character_is_refused(gm):
    queries = ("before=-1", "before=x", "who=a%25", "who=zed")
    assert [gm.get(f"/log?{query}").status_code for query in queries] == [422] * 4
