"""The demo project: invented articles with model-labelled annotations."""

from functools import partial
from pathlib import Path

from corpus.job_running import run_inline
from corpus.models import Project
from corpus.projects import ensure_project
from events.models import Annotation
from exchange.importing.files import import_path
from exchange.sources import ReadOptions
from workflow.suggestions import request_suggestions

ARTICLES = Path(__file__).parent / "demo" / "articles.jsonl"


def install() -> Project:
    """Leaves a demo that is already there as it is."""
    project = ensure_project("demo")
    work = partial(import_path, path=ARTICLES, project=project, annotator=None, options=ReadOptions())
    if run_inline("import", work, project=project, show=lambda share: None).annotations:
        for annotation in Annotation.objects.filter(document__project=project, annotator=None):
            request_suggestions(annotation=annotation, by=None)
    return project
