"""How far annotators agree, and where they do not."""

from typing import Literal

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ALL_BUT_ANNOTATORS, ProjectView
from annotation_server.api.schema import documented
from annotation_server.translation import with_error_translated
from corpus.errors import Conflict
from workflow.agreement.reading import DisagreementFilter, Disagreements, find_disagreements
from workflow.agreement.service import AgreementState, agreement_of
from workflow.agreement.tables import as_csv, as_latex

_FORMS = {"csv": (as_csv, "text/csv", "csv"), "latex": (as_latex, "application/x-tex", "tex")}


class TableForm(Struct):
    form: Literal["csv", "latex"] = "csv"


class AgreementView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS}

    @documented(answer=AgreementState)
    def get(self, request: Request, project: str) -> Response:
        """For each pair of annotators and each layer that both have finished. Ask again while `refreshing`."""
        return Response(with_error_translated(agreement_of(self.project)))


class AgreementTableView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS}

    @documented(query=TableForm, download=True)
    def get(self, request: Request, project: str) -> HttpResponse:
        """The same figures as a file. 409 until a large project has been measured for the first time."""
        write, media_type, suffix = _FORMS[self.query(TableForm).form]
        state = agreement_of(self.project)
        if state.report is None:
            raise Conflict(state.error or "Agreement is being measured. Try again in a moment.")
        response = HttpResponse(write(state.report), content_type=f"{media_type}; charset=utf-8")
        response["Content-Disposition"] = content_disposition_header(True, f"{project}-agreement.{suffix}") or ""
        return response


class DisagreementsView(ProjectView):
    roles = {"get": ALL_BUT_ANNOTATORS}

    @documented(query=DisagreementFilter, answer=Disagreements)
    def get(self, request: Request, project: str) -> Response:
        """What lowers a figure, in the order of the clusters and their texts."""
        return Response(find_disagreements(self.project, self.query(DisagreementFilter)))
