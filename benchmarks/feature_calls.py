"""A tour of the API: every call that has no benchmark of its own, in the order in which a project needs them."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import Any

import httpx

from benchmarks.agreement import version
from benchmarks.figures import seconds
from benchmarks.workload import Json

PEOPLE = ["daan", "noor"]
_ARTICLES_PER_CONCEPT = 5
_CONCEPT_SLIPS = 0.05


def annotated_work(*, longest: int, others: int) -> Iterator[Json]:
    """Cluster 1 has `longest` articles in two versions, which differ only in their concepts.

    Then come `others` articles in versions that differ in every layer, and as many that one person did, ten a cluster.
    """
    for number in range(longest):
        for name in PEOPLE:
            record: Json = version(number, "both") | {"annotator": name, "cluster": "lang"}
            story, chance = number // _ARTICLES_PER_CONCEPT, random.Random(f"{number} {name}")
            for chain in record["event_chains"]:
                slip = name if chance.random() < _CONCEPT_SLIPS else ""
                chain["concept"] = f"{story}{chain['concept']}{slip}"
            labels = [{"id": each["concept"], "label": f"Concept {each['concept']}"} for each in record["event_chains"]]
            yield record | {"concepts": labels}
    yield from (version(number, name) for number in range(longest, longest + others) for name in PEOPLE)
    for number in range(longest + others, longest + 2 * others):
        yield version(number, PEOPLE[0]) | {"cluster": f"alleen {number // 10}"}


@dataclass
class Tour:
    """`times` are in milliseconds. A call that starts a job lasts until `finish` has seen that job end."""

    admin: httpx.Client
    annotator: httpx.Client
    api: str
    finish: Callable[[int], Json]
    samples: int
    times: dict[str, float] = field(default_factory=dict)

    def call(self, method: str, path: str, body: Json | None = None, *, by: httpx.Client | None = None) -> Any:
        address = f"/api/v1{path}" if path.startswith("/") else f"{self.api}/{path}"
        response = (by or self.admin).request(method, address, json=body)
        if response.is_error:
            raise RuntimeError(f"{method} {path}: {response.text}")
        answer = response.json() if response.headers.get("Content-Type") == "application/json" else None
        if method == "POST" and answer and answer.get("job") and (job := self.finish(answer["job"]))["error"]:
            raise RuntimeError(f"{path}: {job['error']}")
        return answer

    def timed(self, name: str, work: Callable[[], Any], samples: int = 1) -> Any:
        answers = []
        self.times[name] = 1000 * median(seconds(lambda: answers.append(work())) for _ in range(samples))
        return answers[-1]

    def read(self, name: str, path: str, *, by: httpx.Client | None = None) -> Any:
        return self.timed(name, lambda: self.call("GET", path, by=by), self.samples)

    def write(self, name: str, path: str, body: Json | None = None, method: str = "POST") -> Any:
        return self.timed(name, lambda: self.call(method, path, body))

    def counted(self, name: str, path: str) -> None:
        """For figures that a job may have to count first."""

        def ask_until_counted() -> None:
            while self.call("GET", path)["refreshing"]:
                time.sleep(0.1)

        self.timed(f"{name}, first count", ask_until_counted)
        self.read(name, path)


def take_tour(tour: Tour) -> None:
    """The project holds `annotated_work` first, and then raw articles, of which some are clustered."""
    for part in (_clusters, _people, _assignments, _annotating, _figures, _articles, _concepts, _releases, _deleting):
        part(tour)


def _clusters(tour: Tour) -> None:
    total = tour.read("Clusters: list", "clusters")["count"]
    tour.read("Clusters: counts and sizes", "clusters/status")
    tour.read("Clusters: the longest, with its evidence", "clusters/1")
    tour.read("Clusters: search for an absent word", f"clusters/{total}?search=onvindbaar")
    first = tour.read("Clusters: a usual one", f"clusters/{total}")["members"][0]["number"]
    steps: dict[str, Json] = {
        "approve": {"type": "approve", "cluster": total},
        "move an article": {"type": "move", "documents": [first], "to": None},
        "merge an annotated one into another": {"type": "merge", "cluster": 2, "into": 3},
    }
    for name, step in steps.items():
        change = tour.write(f"Clusters: {name}", "clusters/edits", {"step": step, "confirm": True})["change"]
        tour.write(f"Clusters: {name}, undone", f"clusters/edits/{change}/undo")
    tour.write("Clusters: offer loose articles", "clusters/offers")


def _people(tour: Tour) -> None:
    member = tour.read("People: list", "members")["results"][-1]["id"]
    tour.write("People: invite", "invitations", {"role": "annotator"})
    tour.write("People: change a role", f"members/{member}", {"role": "annotator"}, "PATCH")
    tour.write("People: offer a new password", f"members/{member}/password-reset")


def _assignments(tour: Tour) -> None:
    waiting = [each["number"] for each in tour.read("Assignments: what waits", "assignments/waiting")["clusters"]]
    order = {"annotators": PEOPLE, "clusters": waiting, "double_share": 0.2}
    tour.write("Assignments: hand out all clusters", "assignments", order)
    tour.read("Assignments: list", "assignments")
    own = tour.read("Assignments: my work", "my-work", by=tour.annotator)["results"]
    longest = max(own, key=lambda each: each["articles"])["id"]
    tour.write("Assignments: finish", f"assignments/{longest}/finish", {"anyway": True})
    tour.write("Assignments: send back", f"assignments/{longest}/send-back", {"note": "Kijk de tijden na."})
    tour.write("Assignments: switch blind", f"assignments/{longest}", {"blind": False}, "PATCH")
    tour.read("Assignments: an annotator's documents", "documents", by=tour.annotator)
    tour.read("Assignments: an annotator's clusters", "clusters", by=tour.annotator)


def _annotating(tour: Tour) -> None:
    own = tour.annotator
    for number in range(10 * tour.samples):
        step = {"type": "update_event", "id": "e3", "prominence": ("main", "background")[number % 2]}
        tour.call("POST", "documents/1/edits", {"version": number + 1, "key": str(number), "steps": [step]}, by=own)
    tour.read("Annotating: history", "documents/1/history", by=own)
    tour.read("Annotating: hints", "documents/1/assistance", by=own)
    tour.read("Annotating: the concepts' history", "clusters/1/knowledge-base/history", by=own)
    tour.read("Annotating: search by concept", "search?concept=concept", by=own)
    tour.read("Annotating: find a title", "documents?title=onvindbaar")
    tour.read("Annotating: questions", "questions")


def _figures(tour: Tour) -> None:
    tour.counted("Dashboard", "dashboard")
    tour.counted("Agreement", "agreement")
    for layer in ("sentiment", "concepts"):
        tour.read(f"Agreement: disagreements on {layer}", f"agreement/disagreements?layer={layer}")
    tour.read("Models: the page's figures", "models")
    tour.read("Jobs: list", "jobs")


def _answering(tour: Tour, name: str, path: str) -> None:
    disputes = tour.read(f"Adjudication: questions on {name}", path)["disputes"]

    def answer() -> None:
        dispute = next(each for each in disputes if each["open"])
        disputes[:] = tour.call("POST", path, {"key": dispute["key"], "choice": dispute["choices"][-1]["id"]})[
            "disputes"
        ]

    tour.timed(f"Adjudication: answer on {name}", answer, tour.samples)


def _articles(tour: Tour) -> None:
    tour.read("Adjudication: list", "adjudication")
    tour.write("Adjudication: merge ten articles", "adjudication/merge", {"cluster": 2})
    document = tour.call("GET", "adjudication/overview?cluster=2")["articles"][0]["number"]
    _answering(tour, "an article", f"documents/{document}/adjudication")
    tour.write("Adjudication: undo on an article", "adjudication/undo", {"cluster": 2})


def _concepts(tour: Tour) -> None:
    longest = {"cluster": 1}
    tour.write("Adjudication: merge the longest cluster", "adjudication/merge", longest)
    tour.write("Adjudication: merge it again", "adjudication/merge", longest)
    tour.read("Adjudication: its overview", "adjudication/overview?cluster=1")
    _answering(tour, "its concepts", "clusters/1/adjudication")
    tour.write("Adjudication: undo on its concepts", "adjudication/undo", longest)


def _releases(tour: Tour) -> None:
    alone = {"cluster": tour.call("GET", "clusters?name=alleen")["results"][0]["number"]}
    tour.write("Adjudication: approve one person's ten articles", "adjudication/approve", alone)
    gold = tour.read("Practice: gold documents", "practice/gold")["results"][0]["number"]
    tour.call("PUT", f"practice/{gold}")
    tour.read("Practice: an annotator's exercises", "practice", by=tour.annotator)
    copy = tour.write("Practice: start", f"practice/{gold}/attempt")["copy"]
    tour.write("Practice: compare with gold", f"practice/copies/{copy}/result")
    tour.write("Releases: make one", "releases", {"name": "eerste", "layers": ["extents"]})
    tour.read("Releases: list", "releases")
    tour.read("Releases: download", "releases/eerste/download")
    tour.read("Exports: choices", "exports")
    tour.write("Exports: prepare SKOS, which goes by cluster", "exports", {"format": "skos"})


def _deleting(tour: Tour) -> None:
    for kind in ("document", "cluster", "project"):
        tour.read(f"Deleting: what a {kind} holds", f"delete?kind={kind}&number=1")
        deleted = tour.write(f"Deleting: a {kind}", "delete", {"kind": kind, "number": 1, "confirm": True})
        tour.write(f"Deleting: restore the {kind}", f"/deleted/{deleted['id']}/restore")
