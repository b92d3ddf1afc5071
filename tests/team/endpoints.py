"""Every endpoint in the URL table, with the rule that is stated for it."""

import re
from dataclasses import dataclass
from pathlib import Path

from django.urls import URLResolver, get_resolver

from annotation_server.api.base import ProjectView

TABLE = Path(__file__).with_name("endpoints.txt")
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


@dataclass(frozen=True)
class Endpoint:
    method: str
    route: str
    view: type | None

    def __str__(self):
        short = PARAMETER.sub(r"<\1>", self.route).replace("api/v1/", "").replace("projects/<project>", "P")
        return f"{self.method.upper()} {short}"

    @property
    def in_project(self):
        return self.view is not None and issubclass(self.view, ProjectView)

    @property
    def declared(self):
        roles = getattr(self.view, "roles", {}).get(self.method) if self.in_project else None
        return None if roles is None else {str(role) for role in roles}

    def path(self, values):
        """A parameter that the test has no row for gets a number that names nothing."""
        return "/" + PARAMETER.sub(lambda found: str(values.get(found[1], 999_999)), self.route)


def endpoints(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver) and pattern.app_name != "admin":
            yield from endpoints(pattern.url_patterns, route)
        elif view := getattr(pattern.callback, "cls", None):
            methods = ("get", "post", "put", "patch", "delete")
            yield from (Endpoint(method, route, view) for method in methods if hasattr(view, method))
        else:
            yield Endpoint("get", route, None)


def reviewed():
    rows = [line.split() for line in TABLE.read_text().splitlines() if line and not line.startswith("#")]
    return {f"{method} {route}": set(who) for method, route, *who in rows}


def objection(endpoint, table):
    """Why this endpoint's rule does not count as stated, if it does not."""
    declared, listed = endpoint.declared, table.get(str(endpoint))
    if "<name:project>" in endpoint.route and declared is None:
        return "it must be a ProjectView that names this method in `roles`"
    if listed is not None and declared is not None and listed != declared:
        return f"the view lets in {sorted(declared)}, and the table {sorted(listed)}"
    delicate = declared is None or "annotator" in declared or ("reader" in declared and endpoint.method != "get")
    return f"review it, and add it to {TABLE.name}" if listed is None and delicate else None
