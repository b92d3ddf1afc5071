"""The demo project: invented articles with model-labelled annotations."""

import json
from functools import partial
from pathlib import Path

from django.db.models import Q

from clusters.models import Cluster
from corpus.job_running import run_inline
from corpus.models import Document, Project, Role, User
from corpus.people import set_role
from corpus.progress import no_progress
from corpus.projects import ensure_project
from events.models import Annotation
from exchange.importing.files import import_path
from exchange.sources import ReadOptions
from workflow.assignments.handing_out import hand_out
from workflow.assignments.handling import finish
from workflow.practice import offer, offerable
from workflow.suggestions import request_concept_suggestions, request_suggestions

ARTICLES = Path(__file__).parent / "demo" / "articles.jsonl"


def install() -> Project | None:
    """Opens it to every admin. A project of that name with anyone's own articles is left alone, and gives None."""
    project = ensure_project("demo")
    invented = [json.loads(line)["id"] for line in ARTICLES.read_bytes().splitlines()]
    if Document.with_hidden.filter(project=project).exclude(key__in=invented).exists():
        return None
    work = partial(import_path, path=ARTICLES, project=project, annotator=None, options=ReadOptions())
    if run_inline("import", work, project=project, show=no_progress).annotations:
        for annotation in Annotation.objects.filter(document__project=project, annotator=None):
            request_suggestions(annotation=annotation, by=None)
        for cluster in Cluster.objects.filter(project=project):
            request_concept_suggestions(cluster=cluster, annotator=None, by=None)
        _assign_their_clusters(project)
        _offer_practice(project)
    admins = User.objects.filter(Q(is_superuser=True) | Q(memberships__role=Role.ADMIN))
    for user in admins.exclude(memberships__project=project).distinct():
        set_role(user=user, project=project, role=Role.ADMIN)
    return project


def _assign_their_clusters(project: Project) -> None:
    """The names under which versions were imported become a team. They have no password, so nobody can sign in."""
    work = Annotation.objects.filter(document__project=project, annotator__isnull=False)
    for user in User.objects.filter(pk__in=work.values("annotator")).order_by("username"):
        set_role(user=user, project=project, role=Role.ANNOTATOR)
        clusters = set(work.filter(annotator=user).values_list("document__membership__cluster", flat=True))
        for assignment in hand_out(project=project, annotators=[user], clusters=clusters).assignments:
            finish(assignment=assignment, anyway=True)


def _offer_practice(project: Project) -> None:
    for document in offerable(project)[:1]:
        offer(document=document)
