"""The API calls that a workspace starts with. Named in the page's `Link` header, they run while its script loads.

A browser uses such an answer only for the very same address, so each is written as the front end writes it.
"""

import re
from urllib.parse import quote

from django.http import HttpRequest

_WORKSPACE = re.compile(r"/projects/([^/]+)/(?:documents/([0-9]{1,15})|clusters/([0-9]{1,15})/concepts)")


def preload_links(request: HttpRequest) -> str:
    return ", ".join(f"</api/v1/{call}>; rel=preload; as=fetch; crossorigin" for call in _first_calls(request))


def _first_calls(request: HttpRequest) -> list[str]:
    if not (workspace := _WORKSPACE.fullmatch(request.path)):
        return []
    name, document, cluster = workspace.groups()
    project = f"projects/{_as_uri_component(name)}"
    annotator = request.GET.get("annotator")
    whose = f"?annotator={_as_uri_component(annotator)}" if annotator else ""
    own = (
        [f"documents/{document}", f"documents/{document}/history"]
        if document
        else [f"clusters/{cluster}/knowledge-base"]
    )
    return [*(f"{project}/{call}{whose}" for call in own), "session", project]


def _as_uri_component(text: str) -> str:
    return quote(text, safe="!'()*")
