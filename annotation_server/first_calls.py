"""The API calls that the editor or the board starts with. The page brings their answers, which saves a round trip.

The front end uses one only for the very same address, so each is written as the front end writes it.
"""

import re
from copy import copy
from urllib.parse import quote, unquote

from django.http import HttpRequest
from django.urls import resolve

_WORKSPACE = re.compile(r"/projects/([^/]+)/(?:documents/([0-9]{1,15})|clusters/([0-9]{1,15})/concepts)")


def first_calls(request: HttpRequest) -> bytes:
    """As elements for the page. Nothing if it is neither the editor nor the board."""
    if not (workspace := _WORKSPACE.fullmatch(request.path)):
        return b""
    name, document, cluster = workspace.groups()
    project = f"/api/v1/projects/{_as_uri_component(name)}"
    annotator = request.GET.get("annotator")
    whose = f"?annotator={_as_uri_component(annotator)}" if annotator else ""
    elements = [_answered(request, call) for call in ("/api/v1/session", project)]
    if document:
        elements += [_answered(request, f"{project}/documents/{document}{part}{whose}") for part in ("", "/history")]
    else:
        # That of a large cluster would hold up the page, so it is fetched while the script starts.
        elements.append(_started(f"{project}/clusters/{cluster}/knowledge-base{whose}"))
    return b"".join(elements)


def _started(call: str) -> bytes:
    return b'<link rel="preload" as="fetch" crossorigin href="%b">' % call.encode()


def _answered(request: HttpRequest, call: str) -> bytes:
    """The view checks access as for any call, and finds `annotator` in the page's own query.

    A refusal is left out, and the front end then makes the call itself.
    """
    view, _, arguments = resolve(unquote(call.partition("?")[0]))
    response = view(copy(request), **arguments)
    if response.status_code != 200:
        return b""
    # Without a `<`, no text can end the element.
    body = response.render().content.replace(b"<", rb"\u003c")
    return b'<script type="application/json" data-answers="%b">%b</script>' % (call.encode(), body)


def _as_uri_component(text: str) -> str:
    return quote(text, safe="!'()*")
