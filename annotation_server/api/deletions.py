"""Deleting, and undoing that."""

from datetime import datetime
from typing import Literal, cast

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.base import ADMINS, ProjectView, SignedInView
from annotation_server.api.documents import RowId
from annotation_server.api.schema import documented
from corpus.errors import NotFound
from workflow import deleting
from workflow.access import find_cluster, find_document
from workflow.models import Deletion

Kind = Literal["project", "cluster", "document"]


class ToDelete(Struct):
    """`number` is the cluster's or the document's. A cluster goes with its articles."""

    kind: Kind
    number: RowId = 0


class DeleteOrder(ToDelete):
    confirm: bool = False


class Deleted(Struct):
    id: int
    kind: Kind
    name: str
    project: str
    by: str
    at: datetime
    kept_until: datetime

    @classmethod
    def of(cls, row: Deletion) -> "Deleted":
        project = row.name if row.kind == "project" else row.project.name
        return cls(row.pk, cast(Kind, row.kind), row.name, project, row.by.username, row.at, row.at + deleting.KEPT_FOR)


class DeletedList(Struct):
    results: list[Deleted]


class Restored(Struct):
    project: str


class DeleteView(ProjectView):
    roles = {"get": ADMINS, "post": ADMINS}

    @documented(query=ToDelete, answer=deleting.AtStake)
    def get(self, request: Request, project: str) -> Response:
        """What would go."""
        return Response(deleting.at_stake(self._subject(self.query(ToDelete))))

    @documented(body=DeleteOrder, answer=Deleted, status=201)
    def post(self, request: Request, project: str) -> Response:
        """Delete it. If it holds work: 409, unless `confirm`. It can be restored for 30 days."""
        order = self.body(DeleteOrder)
        deletion = deleting.delete(subject=self._subject(order), by=self.user, confirm=order.confirm)
        return Response(Deleted.of(deletion), status=201)

    def _subject(self, named: ToDelete) -> deleting.Deletable:
        if named.kind == "project":
            return self.project
        if named.kind == "document":
            return find_document(self.member, named.number)
        return find_cluster(self.member, named.number)


class DeletedView(SignedInView):
    @documented(answer=DeletedList, name="deleted_list")
    def get(self, request: Request) -> Response:
        """What can still be restored, in the projects that you are an admin of."""
        return Response(DeletedList([Deleted.of(row) for row in deleting.deletions_visible_to(self.user)]))


class RestoreView(SignedInView):
    @documented(answer=Restored)
    def post(self, request: Request, deletion: int) -> Response:
        """Bring it back, with its annotations, history and assignments."""
        if found := deleting.deletions_visible_to(self.user).filter(pk=deletion).first():
            return Response(Restored(deleting.restore(deletion=found, by=self.user)))
        raise NotFound("There is nothing to restore under this number.")
