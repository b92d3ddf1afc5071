"""How far a project is, and what its corpus holds."""

from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ALL_BUT_ANNOTATORS, ProjectView
from annotation_server.api.schema import documented
from annotation_server.translation import with_error_translated
from workflow.dashboard.service import Dashboard, dashboard_of


class DashboardView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS}

    @documented(answer=Dashboard)
    def get(self, request: Request, project: str) -> Response:
        """Progress, active time, the projected finish and corpus statistics."""
        return Response(with_error_translated(dashboard_of(self.project)))
