"""Keys, the invitation, and characters changing hands."""

from secrets import token_hex

import pytest

from webapp.engine.refusal import Forbidden, Overtaken, Refusal
from webapp.games import BOOK
from webapp.play import joining, seating
from webapp.play.actions import read_action
from webapp.play.errors import Unseated
from webapp.play.perform import perform
from webapp.play.seating import NewSeat
from webapp.store.tables import NoSuchTable


@pytest.fixture
def seat(host):
    return lambda api_seat: seating.seat_for(host, api_seat.key)


@pytest.fixture
def invitation(host, seat, gm):
    return joining.open_invitation(host, joining.invitation_token(host, seat(gm)))


def test_when_a_character_changes_hands_the_rights_follow_at_once(host, seat, gm):
    pat, sam = gm.seat("Pat", "ada"), gm.seat("Sam", "bram")
    pat.do("mark", who="ada", merit="lungs", by=1)
    seating.assign(host, seat(gm), "ada", seat(sam).id)
    assert (seat(pat).plays, seat(sam).plays) == ((), ("bram", "ada"))
    assert [each.attempt("undo", entry=1).status_code for each in (pat, sam)] == [403, 403]
    assert [each.attempt("concede", who="ada").status_code for each in (pat, sam)] == [403, 200]
    seating.assign(host, seat(gm), "ada", None)
    assert seating.seating(host, seat(gm)).player_of("ada") is None


def test_an_action_already_on_its_way_is_judged_by_the_seat_as_it_now_stands(host, seat, gm):
    stale, concede = seat(gm.seat("Pat", "ada")), read_action(BOOK, {"do": "concede", "who": "ada"})
    seating.assign(host, seat(gm), "ada", None)
    with pytest.raises(Forbidden):
        perform(host, stale, concede)
    seating.remove_seat(host, seat(gm), stale.id)
    with pytest.raises(Unseated):
        perform(host, stale, concede)


def test_an_npc_is_never_assigned(host, seat, gm):
    with pytest.raises(Refusal, match="is an NPC"):
        seating.assign(host, seat(gm), "door", seat(gm.seat("Pat")).id)


def test_a_new_link_replaces_a_players_old_one(host, seat, gm):
    pat = gm.seat("Pat", "ada")
    _, key = seating.new_link(host, seat(gm), seat(pat).id)
    assert seating.seat_for(host, key).plays == ("ada",)
    with pytest.raises(Unseated):
        seat(pat)


def test_a_removed_seats_key_stops_working_and_its_entries_keep_its_name(host, seat, gm):
    pat = gm.seat("Pat")
    pat.do("roll")
    seating.remove_seat(host, seat(gm), seat(pat).id)
    assert gm.get("/log").json["entries"][0]["by"] == "Pat"
    with pytest.raises(Unseated):
        seat(pat)


def test_a_new_gm_key_works_beside_the_old_one(host, seat, gm):
    assert seating.seat_for(host, seating.new_gm_key(host, gm.table_id)) == seat(gm)
    with pytest.raises(NoSuchTable):
        seating.new_gm_key(host, "nowhere")


@pytest.mark.parametrize(
    "call",
    [
        lambda host, seat: seating.add_seat(host, seat, NewSeat(name="Friend")),
        lambda host, seat: seating.assign(host, seat, "ada", seat.id),
        lambda host, seat: seating.new_link(host, seat, seat.id),
        lambda host, seat: seating.remove_seat(host, seat, seat.id),
        lambda host, seat: joining.settle_request(host, seat, "any", True),
        joining.invitation_token,
        joining.replace_invitation,
    ],
)
def test_only_the_gm_arranges_the_seats(host, seat, gm, call):
    with pytest.raises(Forbidden):
        call(host, seat(gm.seat("Pat")))


def test_neither_the_gms_seat_nor_another_tables_can_be_taken_over(host, seat, gm, invitation):
    elsewhere = type(gm).at_new_table(gm.client, {"name": "Elsewhere"})
    for id in (seat(gm).id, seat(elsewhere.seat("Sam")).id):
        with pytest.raises(Overtaken):
            seating.new_link(host, seat(gm), id)
        with pytest.raises(Overtaken):
            joining.ask_for_seat(host, invitation, token_hex(), id)
        seating.remove_seat(host, seat(gm), id)
    assert (gm.get().status_code, len(seating.seating(host, seat(elsewhere)).players)) == (200, 1)


def test_the_invitation_offers_free_heroes_until_it_is_replaced(host, seat, gm):
    gm.seat("Pat", "ada")
    token = joining.invitation_token(host, seat(gm))
    assert [who.name for who in joining.open_invitation(host, token).free] == ["Brother Bram", "Cosima Vane"]
    joining.replace_invitation(host, seat(gm))
    with pytest.raises(Unseated):
        joining.open_invitation(host, token)


@pytest.mark.parametrize("id", ["ada", "eel", "nobody"])
def test_a_taken_a_hidden_and_an_unknown_character_are_refused_alike_to_someone_joining(host, invitation, id):
    joining.join(host, invitation, token_hex(), NewSeat(name="Pat", plays=("ada",)))
    with pytest.raises(Overtaken, match="Someone has just taken that character"):
        joining.join(host, invitation, token_hex(), NewSeat(name="Sam", plays=(id,)))


def test_joining_with_a_new_character_makes_both_or_neither(host, seat, gm, invitation):
    with pytest.raises(Refusal, match="limit is 120"):
        joining.join(host, invitation, token_hex(), NewSeat(name="Sam"), {"name": "x" * 121})
    joined = joining.join(host, invitation, token_hex(), NewSeat(name="Pat"), {"name": "Eve"})
    assert gm.sheet(joined.plays[0])["name"] == "Eve"
    assert seating.seating(host, seat(gm)).players == [joined]


@pytest.mark.parametrize("grant", [True, False])
def test_a_returning_players_key_works_only_once_the_gm_grants_it(host, seat, gm, invitation, grant):
    pat = gm.seat("Pat", "ada")
    old = seat(pat)
    pat.key = token_hex()
    joining.ask_for_seat(host, invitation, pat.key, old.id)
    assert (pat.get().status_code, seating.seating(host, old).requests) == (401, {})
    (request,) = seating.seating(host, seat(gm)).requests
    joining.settle_request(host, seat(gm), request, grant)
    assert pat.get().status_code == (200 if grant else 401)
    joining.settle_request(host, seat(gm), request, grant)
    with pytest.raises(Overtaken, match="already been answered"):
        joining.settle_request(host, seat(gm), request, not grant)


def test_at_most_20_requests_wait(host, seat, gm, invitation):
    id = seat(gm.seat("Pat")).id
    for _ in range(20):
        joining.ask_for_seat(host, invitation, token_hex(), id)
    with pytest.raises(Refusal, match="20 requests"):
        joining.ask_for_seat(host, invitation, token_hex(), id)
