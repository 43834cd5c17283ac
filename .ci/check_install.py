"""Installs Scarbook outside the checkout, from a wheel and from a git URL, and uses each as someone new would."""

import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from io import BytesIO
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from PIL import Image
from pypdf import PdfReader

CHECKOUT = Path(__file__).resolve().parents[1]


def run(folder, *command):
    subprocess.run(list(map(str, command)), cwd=folder, check=True)


def requirements(scratch):
    """The repository is made from the source archive, so that both hold the files as they are now, committed or not."""
    run(scratch, "uv", "--quiet", "build", CHECKOUT, "--out-dir", "dist")
    (wheel,), (archive,) = scratch.glob("dist/*.whl"), scratch.glob("dist/*.tar.gz")
    with tarfile.open(archive) as source:
        source.extraction_filter = getattr(tarfile, "data_filter", None)
        source.extractall(scratch / "source")
    (repository,) = scratch.glob("source/*")
    author = ("-c", "user.name=Scarbook", "-c", "user.email=scarbook@example.org", "-c", "commit.gpgsign=false")
    for step in (("init", "--quiet"), ("add", "--all"), (*author, "commit", "--quiet", "--message", "All")):
        run(repository, "git", *step)
    return {"a wheel": wheel, "a git URL": f"git+{repository.as_uri()}"}


def install(folder, requirement):
    tested = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["uv"]["constraint-dependencies"]
    (folder / "tested.txt").write_text("\n".join(tested))
    run(folder, "uv", "--quiet", "venv", "--python", sys.executable, "venv")
    run(folder, "uv", "--quiet", "pip", "install", "--python", "venv", "--constraints", "tested.txt", requirement)
    return folder / "venv" / "bin" / "scarbook"


class Newcomer:
    """Has the GM's seat at the example table, in a browser and in the API."""

    def __init__(self, origin):
        self.origin, self.browser, self.headers = origin, build_opener(ProxyHandler({}), HTTPCookieProcessor()), {}
        self.seat = self.json("/api/tables", (CHECKOUT / "webapp" / "games" / "example.json").read_bytes())
        self.api, self.headers = f"/api/tables/{self.seat['id']}", {"Authorization": f"Bearer {self.seat['key']}"}

    def fetch(self, path, kind, body=None, method=None):
        with self.browser.open(Request(self.origin + path, body, self.headers, method=method), timeout=60) as reply:
            assert reply.headers.get_content_type() == kind, f"{path} is {reply.headers.get_content_type()}"
            return reply.read()

    def json(self, path, body=None, method=None):
        return json.loads(self.fetch(path, "application/json", body, method))

    def page(self, path):
        return self.fetch(path, "text/html").decode()


def plays(gm):
    hit = b'{"do": "damage", "who": "ada", "deals": {"mind": 1}, "spread": {"REA": 1}}'
    assert gm.json(f"{gm.api}/actions", hit)["entry"] == 1
    assert gm.json(gm.api)["characters"][0]["trine"]["damage"]["REA"] == 1, "The hit did not land"
    assert "DamageAction" in gm.json("/api/openapi.json")["components"]["schemas"]


def shows_its_pages_and_font(gm):
    pages = [gm.page(path) for path in ("/", "/rules", f"/seat/{gm.seat['key']}")]
    assert "Concession" in pages[1], "The Rules screen has no rules"
    assert "Ada Quill" in pages[2], "The dashboard has no characters"
    linked = {found for page in pages for found in re.findall(r'(?:href|src)="(/[^"]+\.(css|js))"', page)}
    assert {ending for _, ending in linked} == {"css", "js"}, f"The pages link only to {linked}"
    fonts = set()
    for path, ending in linked:
        text = gm.fetch(path, "text/css" if ending == "css" else "text/javascript")
        assert text, f"{path} is empty"
        fonts |= {urljoin(path, each) for each in re.findall(r'url\("?([^")]+\.woff2)', text.decode())}
    assert [gm.fetch(path, "font/woff2")[:4] for path in fonts] == [b"wOF2"], f"The fonts are {fonts}"


def shows_a_portrait(gm):
    Image.new("RGB", (800, 600), "teal").save(photo := BytesIO(), "PNG")
    gm.json(f"{gm.api}/characters/ada/portrait", photo.getvalue(), "PUT")
    address = re.search(r'src="(/[^"]+\.jpg)"', gm.page(f"/t/{gm.seat['id']}/sheet/ada"))[1]
    assert Image.open(BytesIO(gm.fetch(address, "image/jpeg"))).size == (384, 384)


def prints(gm):
    page = PdfReader(BytesIO(gm.fetch(f"/t/{gm.seat['id']}/print.pdf", "application/pdf"))).pages[0]
    assert "Ada Quill" in page.extract_text(), "The PDF has no name"
    assert any("Alegreya" in font["/BaseFont"] for font in page["/Resources"]["/Font"].values()), (
        "The PDF lacks our font"
    )
    assert page.images, "The PDF has no portrait"


def try_out(folder, scarbook):
    user = {"HOME": str(folder / "home"), "PATH": os.defpath}
    with subprocess.Popen([scarbook, "--port", "0"], cwd=folder, env=user, stdout=subprocess.PIPE) as server:
        try:
            gm = Newcomer(re.search(r"http://\S+", server.stdout.readline().decode())[0].rstrip("/"))
            for check in (plays, shows_its_pages_and_font, shows_a_portrait, prints):
                check(gm)
        finally:
            server.terminate()
    kept = [path.relative_to(folder) for path in folder.rglob("scarbook.sqlite3")]
    assert kept == [Path("home/.local/share/scarbook/scarbook.sqlite3")], f"The data is in {kept}"


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for source, requirement in requirements(Path(scratch)).items():
            folder = Path(tempfile.mkdtemp(dir=scratch))
            try_out(folder, install(folder, requirement))
            print(f"Installed from {source}, Scarbook plays, prints, and shows its font and portraits.")


if __name__ == "__main__":
    main()
