"""What the cluster jobs report."""

from dataclasses import dataclass, field

from clusters.settings import Reason
from corpus.wording import counted
from workflow.cluster_reading import ClusterArticle, SizeCount

_WHY: dict[Reason, str] = {
    "copy": "near-duplicates of another article",
    "no_names": "without names to match on",
    "no_match": "with no free article alike enough, within the least overlap and the date window",
    "too_small": "in stories below the least size",
    "too_few_sources": "in stories told by too few sources; an article without a source counts as none",
    "not_drawn": "not drawn, since enough clusters were made",
}


@dataclass(frozen=True)
class LeftOut:
    """`examples` are ids of documents."""

    reason: Reason
    articles: int
    examples: list[str]


@dataclass(frozen=True)
class SampleCluster:
    name: str
    members: list[ClusterArticle]


@dataclass(frozen=True)
class BuildReport:
    """`considered` articles had no cluster, or one of the `replaced`. Only a trial has a `sample`."""

    considered: int
    clusters: int
    clustered: int
    replaced: int
    sizes: list[SizeCount]
    left: list[LeftOut]
    sample: list[SampleCluster] = field(default_factory=list)

    def lines(self) -> list[str]:
        if not self.considered:
            return ["No clusters: every article is in a cluster already."]
        articles = f"{counted(self.considered, 'article')} without one"
        made = f"{counted(self.clusters, 'cluster')} for {self.clustered} of the {articles}."
        return [
            made if self.clusters else f"No cluster came of the {articles}.",
            *([f"That replaces {counted(self.replaced, 'untouched cluster')}."] if self.replaced else []),
            *(
                f"Left out: {each.articles} {_WHY[each.reason]} (such as {', '.join(each.examples)})"
                for each in self.left
            ),
        ]


@dataclass(frozen=True)
class OfferReport:
    offers: int
    offered_to: int
