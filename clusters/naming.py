"""The names of clusters."""

from itertools import count
from textwrap import shorten

from clusters.models import Cluster, ClusterMember
from corpus.errors import UserError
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


def rename(cluster: Cluster, name: str) -> None:
    name = " ".join(name.split())
    if not name:
        raise UserError("A cluster needs a name.")
    if other := Cluster.with_hidden.filter(project=cluster.project_id, name=name).exclude(pk=cluster.pk).first():
        if ClusterMember.with_hidden.filter(cluster=other).exists():
            raise UserError(f"There is a cluster named {name!r} already.")
        other.name = Namer(cluster.project).name(name)
        other.save(update_fields=["name"])
    cluster.name = name
    cluster.save(update_fields=["name"])
