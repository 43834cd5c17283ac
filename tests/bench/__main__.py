"""`python -m tests.bench [PART...]` prints each figure beside its target."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.as_felt import as_felt
from tests.bench.crowd import crowd, postgres
from tests.bench.fairness import fairness
from tests.bench.requests import against_the_floor, full_bench, large_casts
from tests.bench.showing import showing
from webapp.cli.serving import allow_many_streams

PARTS = {
    "requests": against_the_floor,
    "casts": large_casts,
    "bench": full_bench,
    "showing": showing,
    "crowd": crowd,
    "postgres": postgres,
    "felt": as_felt,
    "fairness": fairness,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No such part: {', '.join(unknown)}. There are {', '.join(PARTS)}.")
allow_many_streams()
print("| measure | figure | at most |\n|---|---|---|")
for name in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as folder:
        for row in PARTS[name](Path(folder)):
            print("|", " | ".join(row), "|", flush=True)
