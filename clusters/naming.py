"""Names for new clusters."""

from itertools import count
from textwrap import shorten

from clusters.models import Cluster
from corpus.models import Project

_LENGTH = 80


class Namer:
    """Hands out names that no cluster of the project has, or had when it was imported."""

    def __init__(self, project: Project) -> None:
        used = Cluster.with_hidden.filter(project=project).values_list("name", "imported_as")
        self._taken = {name for pair in used for name in pair}

    def name(self, wish: str) -> str:
        stem = shorten(wish, _LENGTH, placeholder="…").removeprefix("…") or "Cluster"
        options = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
        name = next(option for option in options if option not in self._taken)
        self._taken.add(name)
        return name
