from django.contrib import admin
from django.urls import include, path, re_path, register_converter
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from annotation_server import converters, pages
from annotation_server.api import (
    annotations,
    board,
    documents,
    errors,
    exchange,
    jobs,
    knowledge_bases,
    models,
    projects,
    search,
    session,
)

register_converter(converters.RowId, "id")
register_converter(converters.Name, "name")

in_project = [
    path("documents", documents.DocumentsView.as_view()),
    path("documents/<id:document>", annotations.AnnotationView.as_view()),
    path("documents/<id:document>/edits", annotations.EditsView.as_view()),
    path("documents/<id:document>/assistance", annotations.AssistanceView.as_view()),
    path("documents/<id:document>/suggest", annotations.SuggestView.as_view()),
    path("documents/<id:document>/history", annotations.AnnotationHistoryView.as_view()),
    path("search", search.SearchView.as_view()),
    path("clusters/<id:cluster>/knowledge-base", board.KnowledgeBaseView.as_view()),
    path("clusters/<id:cluster>/knowledge-base/events", board.BoardEventsView.as_view()),
    path("clusters/<id:cluster>/knowledge-base/suggestions", board.ConceptSuggestionsView.as_view()),
    path("clusters/<id:cluster>/knowledge-base/edits", knowledge_bases.KnowledgeBaseEditsView.as_view()),
    path("clusters/<id:cluster>/knowledge-base/history", knowledge_bases.KnowledgeBaseHistoryView.as_view()),
    path("models", models.ModelsView.as_view()),
    path("models/train", models.TrainView.as_view()),
    path("models/<id:number>/download", models.ModelDownloadView.as_view()),
    path("preannotate", models.PreannotateView.as_view()),
    path("imports", exchange.ImportsView.as_view()),
    path("export/<name:name>", exchange.ExportView.as_view()),
]

api = [
    path("projects/<name:project>/", include(in_project)),
    path("projects/<name:project>", projects.ProjectDetailView.as_view()),
    path("projects", projects.ProjectsView.as_view()),
    path("jobs/<id:job>", jobs.JobView.as_view()),
    path("jobs/<id:job>/cancel", jobs.CancelJobView.as_view()),
    path("encoder", jobs.EncoderView.as_view()),
    path("session", session.SessionView.as_view()),
    path("schema", SpectacularJSONAPIView.as_view(content_negotiation_class=DefaultContentNegotiation), name="schema"),
    path("docs", SpectacularSwaggerSplitView.as_view(url_name="schema")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("health", pages.health),
    path("admin/", admin.site.urls),
    re_path(r"^(?:api|static)/", errors.not_found),
    re_path(r"^(?!admin$)", pages.front_end),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
