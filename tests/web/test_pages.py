"""What every page brings with it, and keeping an open one up to date."""

import gzip
import re

from tests.web.visitor import Visitor, parsed

SCREENS = ["", "/sheet/ada", "/log", "/table"]
GZIP = {"Accept-Encoding": "gzip"}


def assets_of(page):
    nodes = page.css("script[src], link[rel=stylesheet]")
    return [node.attributes.get("src") or node.attributes["href"] for node in nodes]


def first_load(visitor, path):
    """The bytes of a page, and of every file that it or its styles name."""
    page = visitor.load(path).text
    named = {path, "/manifest.webmanifest", *re.findall(r'(?:src|href)="(/static/[^"#]+)', page)}
    styles = "".join(visitor.client.get(each).text for each in named if each.endswith(".css"))
    named |= {f"/static/{each}" for each in re.findall(r"url\(\.\./(.+?)\)", styles)}
    assert {".css", ".js", ".svg", ".woff2"} <= {each[each.rfind(".") :] for each in named}
    replies = [visitor.client.get(each, headers=GZIP) for each in named]
    assert {reply.status_code for reply in replies} == {200}
    return sum(len(reply.data) for reply in replies)


def test_a_first_load_of_any_screen_is_at_most_85_kb(screen, player):
    screen.api.do("edit", set={"name": "Château de Łęczna"})
    screen.api.do("edit", who="ada", set={"name": "Zoë Dvořák"})
    for _ in range(50):
        screen.api.do("roll")
    rules = ["/rules", "/rules?of=merits", "/rules?of=pulp"]
    paths = ("/", *rules, *(screen.base + path for path in (*SCREENS, *rules)))
    sizes = {path: first_load(screen, path) for path in paths}
    sizes["a player's sheet"] = first_load(player, f"{player.base}/sheet/ada")
    assert {path: size for path, size in sizes.items() if size > 85_000} == {}


def test_static_files_are_kept_for_good_under_names_that_hold_their_hash(app):
    visitor = Visitor(app)
    for path in assets_of(parsed(visitor.load("/"))):
        plain, packed = visitor.client.get(path), visitor.client.get(path, headers=GZIP)
        assert plain.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert gzip.decompress(packed.data) == plain.data
        assert "Cookie" not in plain.vary
        stale = visitor.client.get(re.sub("/[0-9a-f]{10}/", "/0000000000/", path))
        assert (stale.status_code, stale.headers["Cache-Control"]) == (404, "no-store")


def test_every_page_has_a_strict_policy_and_nothing_inline_that_it_would_block(screen):
    replies = [*screen.crawl().values(), screen.load("/"), screen.load("/nowhere")]
    for reply in (reply for reply in replies if reply.mimetype == "text/html"):
        policy = reply.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert (reply.headers["Cache-Control"], reply.headers["X-Content-Type-Options"]) == ("no-store", "nosniff")
        page = parsed(reply)
        assert not page.css("script:not([src]), style, [style]")
        assert not [name for node in page.css("*") for name in node.attributes if name.startswith(("on", "hx-on"))]


def test_the_log_pages_back_through_older_entries(screen):
    for _ in range(51):
        screen.api.do("roll")
    older = parsed(screen.get(f"{screen.base}/log")).css_first("a[href*=before]").attributes["href"]
    assert [entry.id for entry in parsed(screen.get(older)).css(".entry")] == ["entry-1"]


def test_the_dashboard_and_the_hit_forms_stay_bounded_at_the_most_crowded_table(seated_at):
    def foe(n):
        words = [f"w{n} {m}" for m in range(20)]
        weapons = [{"name": word, "deals": {"body": 1}} for word in words]
        waiting = [{"do": "damage", "deals": {"mind": 2}}] * 40
        return {
            "id": f"f{n}",
            "name": "Foe",
            "waiting": waiting,
            "trine": {"weapons": weapons},
            "merits": {"resists": words},
        }

    screen = seated_at({"name": "T", "characters": [foe(n) for n in range(20)]})
    waits = parsed(screen.get(screen.base)).css_first("#waits")
    assert len(waits.css(".prompt")) == 120
    assert "More waits on the sheets of 17 other characters." in waits.text()
    assert len(screen.form("harm", [f"f{n}" for n in range(20)]).options("types")) == 300
    assert len(screen.form("damage", "f0").node.css("[data-set=weapon]")) == 200
