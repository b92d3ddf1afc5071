from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path, register_converter
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation

from annotation_server import converters, pages
from annotation_server.api import (
    account,
    agreement,
    annotations,
    assignments,
    board,
    clusters,
    dashboard,
    deletions,
    documents,
    errors,
    exchange,
    exports,
    jobs,
    knowledge_bases,
    models,
    operations,
    people,
    projects,
    questions,
    releases,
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
    path("members", people.MembersView.as_view()),
    path("members/<id:member>/password-reset", people.PasswordResetView.as_view()),
    path("members/<id:member>", people.MemberView.as_view()),
    path("invitations", people.InvitationsView.as_view()),
    path("invitations/<id:invitation>", people.InvitationView.as_view()),
    path("assignments", assignments.AssignmentsView.as_view()),
    path("assignments/waiting", assignments.WaitingWorkView.as_view()),
    path("assignments/<id:assignment>", assignments.AssignmentView.as_view()),
    path("assignments/<id:assignment>/finish", assignments.FinishView.as_view()),
    path("assignments/<id:assignment>/reopen", assignments.ReopenView.as_view()),
    path("assignments/<id:assignment>/send-back", assignments.SendBackView.as_view()),
    path("assignments/<id:assignment>/hand-over", assignments.HandOverView.as_view()),
    path("my-work", assignments.MyWorkView.as_view()),
    path("questions", questions.QuestionsView.as_view()),
    path("questions/answer", questions.AnswerView.as_view()),
    path("questions/read", questions.AnswerReadView.as_view()),
    path("agreement", agreement.AgreementView.as_view()),
    path("agreement/table", agreement.AgreementTableView.as_view()),
    path("agreement/disagreements", agreement.DisagreementsView.as_view()),
    path("dashboard", dashboard.DashboardView.as_view()),
    path("clusters", clusters.ClustersView.as_view()),
    path("clusters/status", clusters.ClusterStatusView.as_view()),
    path("clusters/builds", clusters.BuildsView.as_view()),
    path("clusters/offers", clusters.OffersView.as_view()),
    path("clusters/edits", clusters.ClusterEditsView.as_view()),
    path("clusters/edits/<id:change>/undo", clusters.UndoClusterEditView.as_view()),
    path("clusters/<id:cluster>", clusters.ClusterDetailView.as_view()),
    path("delete", deletions.DeleteView.as_view()),
    path("jobs", operations.JobsView.as_view()),
    path("jobs/<id:job>/retry", operations.RetryJobView.as_view()),
    path("imports", exchange.ImportsView.as_view()),
    path("imports/<id:job>", exchange.PreviewView.as_view()),
    path("mapping", exchange.MappingView.as_view()),
    path("export/<name:name>", exports.ExportView.as_view()),
    path("exports", exports.ExportsView.as_view()),
    path("exports/<id:job>", exports.PreparedExportView.as_view()),
    path("releases", releases.ReleasesView.as_view()),
    path("releases/<name:name>", releases.ReleaseView.as_view()),
    path("releases/<name:name>/download", releases.ReleaseDownloadView.as_view()),
]

api: list[URLPattern | URLResolver] = [
    path("projects/<name:project>/", include(in_project)),
    path("projects/<name:project>", projects.ProjectDetailView.as_view()),
    path("projects", projects.ProjectsView.as_view()),
    path("jobs/<id:job>", jobs.JobView.as_view()),
    path("jobs/<id:job>/cancel", jobs.CancelJobView.as_view()),
    path("workers", operations.WorkersView.as_view()),
    path("encoder", jobs.EncoderView.as_view()),
    path("session", session.SessionView.as_view()),
    path("account/password", account.PasswordView.as_view()),
    path("account/tokens", account.TokensView.as_view()),
    path("account/tokens/<name:token>", account.TokenView.as_view()),
    path("invitations/purpose", people.LinkPurposeView.as_view()),
    path("invitations/accept", people.AcceptView.as_view()),
    path("deleted", deletions.DeletedView.as_view()),
    path("deleted/<id:deletion>/restore", deletions.RestoreView.as_view()),
    path("schema", SpectacularJSONAPIView.as_view(content_negotiation_class=DefaultContentNegotiation), name="schema"),
    path("docs", SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="api_docs.html")),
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
