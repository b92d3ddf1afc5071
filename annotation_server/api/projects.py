"""Projects."""

from typing import Literal, cast

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ADMINS, MEMBERS, ProjectView, SignedInView
from annotation_server.api.schema import documented
from corpus.models import Membership
from corpus.projects import create_project, switch_complex_events

RoleName = Literal["admin", "curator", "annotator", "reader"]


class ProjectSummary(Struct):
    """`role` is the caller's."""

    name: str
    role: RoleName
    complex_events: bool

    @classmethod
    def of(cls, member: Membership) -> "ProjectSummary":
        return cls(member.project.name, cast(RoleName, member.role), member.project.complex_events)


class ProjectList(Struct):
    results: list[ProjectSummary]


class NewProject(Struct):
    name: str


class ProjectSettings(Struct):
    complex_events: bool


class ProjectsView(SignedInView):
    @documented(answer=ProjectList, name="projects_list")
    def get(self, request: Request) -> Response:
        """The projects that you are a member of."""
        memberships = self.user.memberships.select_related("project").order_by("project__name")
        return Response(ProjectList([ProjectSummary.of(member) for member in memberships]))

    @documented(body=NewProject, answer=ProjectSummary, status=201)
    def post(self, request: Request) -> Response:
        """Make a project, with yourself as its admin. For those who are an admin of another."""
        member = create_project(name=self.body(NewProject).name.strip(), admin=self.user)
        return Response(ProjectSummary.of(member), status=201)


class ProjectDetailView(ProjectView):
    roles = {"get": MEMBERS, "patch": ADMINS}

    @documented(answer=ProjectSummary)
    def get(self, request: Request, project: str) -> Response:
        return Response(ProjectSummary.of(self.member))

    @documented(body=ProjectSettings, answer=ProjectSummary)
    def patch(self, request: Request, project: str) -> Response:
        switch_complex_events(project=self.project, on=self.body(ProjectSettings).complex_events)
        return Response(ProjectSummary.of(self.member))
