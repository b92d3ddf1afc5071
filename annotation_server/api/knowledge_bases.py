"""A cluster's knowledge base: the concepts through which events are linked across documents."""

from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from annotation_server.api.annotations import EditKey, OwnWorkView, Saved, Whose
from annotation_server.api.base import EDITORS, MEMBERS
from annotation_server.api.history import History, history_of
from annotation_server.api.schema import documented
from clusters.models import Cluster
from coreference.models import KnowledgeBase
from workflow.access import check_documents_visible, find_cluster
from workflow.knowledge_base import edit_knowledge_base
from workflow.steps.types import InDocument, KnowledgeBaseStep, TogetherInCluster


class KnowledgeBaseEdit(Struct):
    version: int
    key: EditKey
    steps: Annotated[list[KnowledgeBaseStep], Meta(min_length=1, max_length=20_000)]


class KnowledgeBaseCall(OwnWorkView):
    def cluster(self) -> Cluster:
        return find_cluster(self.member, self.kwargs["cluster"])


class KnowledgeBaseEditsView(KnowledgeBaseCall):
    roles = {"post": EDITORS}

    @documented(query=Whose, body=KnowledgeBaseEdit, answer=Saved)
    def post(self, request: Request, project: str, cluster: int) -> Response:
        """As for an annotation. A step also raises the version of each annotation that it touches."""
        target, annotator, edit = self.cluster(), self.own_annotator(), self.body(KnowledgeBaseEdit)
        simple = [
            each for step in edit.steps for each in (step.steps if isinstance(step, TogetherInCluster) else [step])
        ]
        check_documents_visible(self.member, {step.document for step in simple if isinstance(step, InDocument)})
        version = edit_knowledge_base(
            cluster=target, annotator=annotator, by=self.user, version=edit.version, key=edit.key, steps=edit.steps
        )
        return Response(Saved(version))


class KnowledgeBaseHistoryView(KnowledgeBaseCall):
    roles = {"get": MEMBERS}

    @documented(query=Whose, answer=History)
    def get(self, request: Request, project: str, cluster: int) -> Response:
        """Who changed what and when, oldest first."""
        found = KnowledgeBase.objects.filter(cluster=self.cluster(), annotator=self.annotator()).first()
        return Response(history_of(found or KnowledgeBase()))
