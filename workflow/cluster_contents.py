"""A cluster's members and the articles near it, each with the evidence for it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q

from clusters.evidence import Fit, fits
from clusters.models import Cluster, ClusterMember
from clusters.offers import nearest_outsiders
from clusters.stories import LEAST_LIKENESS
from corpus.models import Document, Project
from workflow.cluster_index import ARTICLE_COLUMNS, article_of, stored_index
from workflow.cluster_links import Unlink, concept_links
from workflow.cluster_reading import ClusterArticle, waiting_offers
from workflow.store.loading import cluster_of, with_clusters

_NEAR_MISSES = 8
_NEAR = LEAST_LIKENESS / 4
_SEARCH_RESULTS = 15
_OPENING = 1500


def contents(cluster: Cluster, *, search: str | None = None) -> tuple[list[ClusterArticle], list[ClusterArticle]]:
    """The members, and the outsiders: those with all the words of `search`, or else the offers and near misses."""
    members = list(ClusterMember.objects.filter(cluster=cluster).values_list("document", flat=True))
    offered = list(waiting_offers().filter(cluster=cluster).values_list("document", flat=True)[:100])
    if search:
        return described(cluster.project, members, _found(cluster, search), offered=offered)
    inside, outside = described(cluster.project, members, [*offered, *_near_misses(cluster, members)], offered=offered)
    return inside, [each for each in outside if each.offered or each.likeness >= _NEAR]


def described(
    project: Project, members: Sequence[int], outsiders: Sequence[int], *, offered: Sequence[int] = ()
) -> tuple[list[ClusterArticle], list[ClusterArticle]]:
    """The members, weakest first and copies last; and the outsiders, offers first and then the most alike."""
    documents = with_clusters(Document.objects.defer("sentences", "extra")).in_bulk([*members, *outsiders])
    keys = {documents[pk].key for pk in members}
    # A copy would vouch for its original, and hide that it is the odd one out.
    copies = [pk for pk in members if documents[pk].duplicate_of in keys]
    originals = [pk for pk in members if pk not in copies]
    articles = {pk: article_of(*(getattr(each, name) for name in ARTICLE_COLUMNS)) for pk, each in documents.items()}
    index = stored_index(project)
    others = [*copies, *outsiders]
    found = fits([articles[pk] for pk in originals], [articles[pk] for pk in others], index.rarity if index else None)
    links = defaultdict(list)
    for link in concept_links(documents):
        links[link.number].append(link)
    rows = [
        _row(documents[pk], fit, pk in offered, links[pk]) for pk, fit in zip([*originals, *others], found, strict=True)
    ]
    return (
        sorted(rows[: len(members)], key=lambda row: (row.number in copies, row.likeness, row.number)),
        sorted(rows[len(members) :], key=lambda row: (not row.offered, -row.likeness, row.number)),
    )


def _near_misses(cluster: Cluster, members: Sequence[int]) -> list[int]:
    index = stored_index(cluster.project)
    if index is None:
        return []
    nearest = index.keys[nearest_outsiders(index, index.rows(members))[:200]].tolist()
    originals = Document.objects.filter(project=cluster.project_id, pk__in=nearest, duplicate_of=None)
    eligible = set(originals.exclude(candidacies__cluster=cluster).values_list("pk", flat=True))
    return [pk for pk in nearest if pk in eligible][:_NEAR_MISSES]


def _found(cluster: Cluster, search: str) -> list[int]:
    documents = Document.objects.filter(project=cluster.project_id).exclude(membership__cluster=cluster).order_by("pk")
    found: list[int] = []
    for field in ("title", "text"):
        has_words = Q(*((f"{field}__icontains", word) for word in search.split()))
        more = documents.filter(has_words | Q(key=search)).exclude(pk__in=found)
        found += more.values_list("pk", flat=True)[: _SEARCH_RESULTS - len(found)]
    return found


def _row(document: Document, fit: Fit, offered: bool, links: list[Unlink]) -> ClusterArticle:
    cluster = cluster_of(document)
    text = document.text.strip()
    title = document.title or text[:120].partition("\n")[0]
    body = text.removeprefix(f"{title}\n").lstrip()
    return ClusterArticle(
        id=document.key,
        number=document.pk,
        title=title,
        source=document.source,
        published=document.published_on,
        opening=body if len(body) <= _OPENING else f"{body[:_OPENING].rpartition(' ')[0]} …",
        likeness=round(fit.likeness, 3),
        has_names=bool(document.names),
        shared_names=fit.names,
        duplicate_of=document.duplicate_of,
        cluster=cluster.name if cluster else None,
        cluster_number=cluster.pk if cluster else None,
        offered=offered,
        links=links,
    )
