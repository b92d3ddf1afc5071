"""The addresses that answers point to. `reverse` would take longer than the rest of a list's row."""

from urllib.parse import quote

from corpus.models import Project


def document_page(project: Project, document_id: int) -> str:
    return f"/projects/{quote(project.name, safe='')}/documents/{document_id}"


def document_href(project: Project, document_id: int) -> str:
    return f"/api/v1{document_page(project, document_id)}"


def board_page(project: Project, cluster_id: int, document_id: int) -> str:
    return f"/projects/{quote(project.name, safe='')}/clusters/{cluster_id}/concepts?document={document_id}"
