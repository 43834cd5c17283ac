"""Joining and asking for a seat, when replies are lost and pages are reloaded."""

from copy import deepcopy

import pytest

from tests.web.visitor import Form, Visitor, parsed, words


@pytest.fixture
def invitation(screen):
    return screen.invitation()


def seats_of(screen):
    return [words(name) for name in parsed(screen.get(f"{screen.base}/table")).css("#people [id^=seat-] .name")]


def heading(reply):
    return words(parsed(reply).css_first("h1"))


def losing_the_reply(visitor, send):
    cookies = deepcopy(visitor.client._cookies)
    send()
    visitor.client._cookies = cookies


def ask(visitor, invitation, name):
    asking = next(each for each in parsed(visitor.load(invitation)).css("[data-post]") if words(each) == name)
    return visitor.post_from(asking)


def requests_at(screen):
    return parsed(screen.get(screen.base)).css("#waits [id^=request-]")


@pytest.mark.parametrize("plays", ["ready:0", "ada"])
@pytest.mark.parametrize("cookies_arrive", [False, True])
def test_sitting_down_twice_makes_one_seat(app, screen, invitation, plays, cookies_arrive):
    phone, before = Visitor(app), len(screen.api.table()["characters"])
    form, typed = Form(phone, phone.load(invitation)), {"name": "Pia", "plays": plays}
    form.submit(typed) if cookies_arrive else losing_the_reply(phone, lambda: form.submit(typed))
    assert "HX-Location" in form.submit(typed).reply.headers
    name = "Ada Quill" if plays == "ada" else "Hild Ironside"
    assert seats_of(screen) == ["Pia away"]
    assert len(screen.api.table()["characters"]) == before + (plays != "ada")
    assert heading(phone.load(f"{screen.base}/home")) == name


def test_reloading_after_a_lost_reply_seats_the_player(app, invitation):
    phone = Visitor(app)
    form = Form(phone, phone.load(invitation))
    losing_the_reply(phone, lambda: form.submit({"name": "Pia", "plays": "ada"}))
    assert heading(phone.load(invitation)) == "Ada Quill"
    assert heading(Visitor(app).load(invitation)) == "Join The Drowned Abbey"


def test_a_gm_can_join_as_two_players_in_turn(screen, invitation):
    for name, plays in (("Pia", "ada"), ("Quin", "bram")):
        Form(screen, screen.load(invitation)).submit({"name": name, "plays": plays})
        screen.load(screen.api.url)
    assert len(seats_of(screen)) == 2


def test_namesakes_are_told_apart_in_the_seats_and_in_the_log(app, screen, invitation):
    for name, plays in (("Pia", "ada"), ("PIA ", "bram"), ("gm", "cosima")):
        phone = Visitor(app)
        Form(phone, phone.load(invitation)).submit({"name": name, "plays": plays})
        phone.base = screen.base
        phone.tap({"do": "roll"})
    screen.api.seat("Pia")
    assert [seat.partition(" away")[0] for seat in seats_of(screen)] == ["Pia", "PIA 2", "gm 2", "Pia 3"]
    assert [entry["by"] for entry in screen.api.get("/log").json["entries"]] == ["gm 2", "PIA 2", "Pia"]


def test_a_request_outlasts_a_reload_and_is_not_made_twice(app, screen, player, invitation):
    screen.api.seat("Bo", "bram")
    phone = Visitor(app)
    for name in ("Bo", "Ann", "Ann"):
        ask(phone, invitation, name)
    (request,) = requests_at(screen)
    assert "Ann's seat" in words(request)
    assert parsed(phone.load(invitation)).css_first("#asking [hx-get]")
    screen.post_from(request.css_first("button"))
    assert heading(phone.load(invitation)) == "Ada Quill"


def test_a_granted_seat_goes_only_to_the_browser_that_asked(app, screen, player, invitation):
    ask(Visitor(app), invitation, "Ann")
    screen.post_from(requests_at(screen)[0].css_first("button"))
    stranger = Visitor(app)
    assert heading(stranger.load(invitation)) == "Join The Drowned Abbey"
    assert "did not give you" in stranger.get(f"/asking?table={screen.api.table_id}").text


def test_joining_as_someone_new_withdraws_a_request(app, screen, player, invitation):
    phone = Visitor(app)
    ask(phone, invitation, "Ann")
    Form(phone, phone.load(invitation)).submit({"name": "Bo", "plays": "bram"})
    assert requests_at(screen) == []
    assert heading(phone.load(f"{screen.base}/home")) == "Brother Bram"


def test_a_replaced_invitation_says_so_and_does_not_send_people_back_to_it(app, screen, invitation):
    screen.post(f"{screen.base}/invitation")
    page = Visitor(app).load(invitation)
    assert (page.status_code, heading(page)) == (401, "An old invitation")
    assert "Ask for the new one" in page.text
    assert "scan" not in page.text
