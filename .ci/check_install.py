"""Installs Scarbook outside the checkout, and uses it as someone new would.

It builds and installs the wheel, or installs the requirement that it is given, such as git+file:///path/to/clone.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

CHECKOUT = Path(__file__).resolve().parents[1]


def install(scratch, requirement):
    def uv(*arguments):
        subprocess.run(["uv", "--quiet", *map(str, arguments)], cwd=scratch, check=True)

    if requirement is None:
        uv("build", CHECKOUT, "--out-dir", "dist")
        (requirement,) = (scratch / "dist").glob("*.whl")
    tested = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["tool"]["uv"]["constraint-dependencies"]
    (scratch / "tested.txt").write_text("\n".join(tested))
    uv("venv", "--python", sys.executable, "venv")
    uv("pip", "install", "--python", "venv", "--constraints", "tested.txt", requirement)
    return scratch / "venv" / "bin" / "scarbook"


def use(origin):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(path, kind, body=None):
        with browser.open(Request(origin + path, body), timeout=60) as reply:
            assert reply.headers.get_content_type() == kind, f"{path} is {reply.headers.get_content_type()}"
            return reply.read()

    table = json.loads(
        fetch("/api/tables", "application/json", (CHECKOUT / "webapp" / "games" / "example.json").read_bytes())
    )
    pages = [fetch(path, "text/html").decode() for path in ("/", "/rules", f"/seat/{table['key']}")]
    assert "Concession" in pages[1], "The Rules screen has no rules"
    assert "Ada Quill" in pages[2], "The dashboard has no characters"
    linked = {found for page in pages for found in re.findall(r'(?:href|src)="(/[^"]+\.(css|js))"', page)}
    assert {ending for _, ending in linked} == {"css", "js"}, f"The pages link only to {linked}"
    for path, ending in linked:
        assert fetch(path, "text/css" if ending == "css" else "text/javascript"), f"{path} is empty"
    for path in ("/blank.pdf", f"/t/{table['id']}/print.pdf"):
        assert fetch(path, "application/pdf").startswith(b"%PDF-"), f"{path} is not a PDF"


def main(requirement=None):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        scarbook = install(scratch, requirement)
        user = {"HOME": str(scratch / "home"), "PATH": os.defpath}
        with subprocess.Popen([scarbook, "--port", "0"], cwd=scratch, env=user, stdout=subprocess.PIPE) as server:
            try:
                use(re.search(r"http://\S+", server.stdout.readline().decode())[0])
            finally:
                server.terminate()
        kept = [path.relative_to(scratch) for path in scratch.rglob("scarbook.sqlite3")]
        assert kept == [Path("home/.local/share/scarbook/scarbook.sqlite3")], f"The data is in {kept}"
    print("Installed, Scarbook serves pages, static files and PDFs, and keeps its data in the user's folder.")


if __name__ == "__main__":
    main(*sys.argv[1:])
