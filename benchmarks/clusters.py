"""From a file of raw articles to clusters, through the command line, at two sizes."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.archive import write_archive
from benchmarks.figures import Figure

# In a small process of its own, since a child's peak memory starts at that of its parent.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class _Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(quick: bool) -> list[Figure]:
    small, large = (200, 2000) if quick else (10_000, 100_000)
    baseline, _ = _measure(small)
    whole, again = _measure(large)
    return [
        Figure(f"From file to clusters, {small:,} articles", baseline.seconds, "s"),
        Figure(f"From file to clusters, {large:,} articles", whole.seconds, "s", target="300 s at 100,000"),
        Figure(f"Peak memory, {large:,} articles", whole.megabytes, "MB", target="2,000 MB at 100,000"),
        Figure("Time for ten times the articles", whole.seconds / baseline.seconds, "×", target="at most 12"),
        Figure(f"Building again with other settings, {large:,} articles", again.seconds, "s", target="under 30 s"),
    ]


def _measure(articles: int) -> tuple[_Cost, _Cost]:
    """Importing and clustering together, and then a rebuild that replaces every cluster."""
    with TemporaryDirectory() as home:
        archive = Path(home) / "archive.jsonl"
        write_archive(archive, articles)
        # Making the database is no part of it.
        _samenloop(home, "user", "add", "anna", "--role", "admin")
        importing = _samenloop(home, "import", str(archive))
        clustering = _samenloop(home, "cluster", "--seed", "1")
        again = _samenloop(home, "cluster", "--seed", "2", "--replace", "--size", "12", "--window-days", "14")
    return _Cost(importing.seconds + clustering.seconds, max(importing.megabytes, clustering.megabytes)), again


def _samenloop(home: str, *arguments: str) -> _Cost:
    command = [sys.executable, "-m", "annotation_server", *arguments, "--project", "archief"]
    environment = os.environ | {"SAMENLOOP_HOME": home, "DATABASE_URL": "", "REDIS_URL": "", "SAMENLOOP_NAME_MODEL": ""}
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", _PEAK, *command], env=environment, stdin=subprocess.DEVNULL)
    return _Cost(time.perf_counter() - start, int(peak) / 1024)
