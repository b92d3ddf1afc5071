"""The two answers that are not part of the API: the front end's page, and the health check."""

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from annotation_server.first_calls import first_calls
from corpus.models import Project


@require_safe
@never_cache
@ensure_csrf_cookie
def front_end(request: HttpRequest) -> HttpResponse:
    try:
        page = (settings.FRONT_END / "index.html").read_bytes()
    except FileNotFoundError:
        return HttpResponse("The front end is not built: run `make install`.", content_type="text/plain", status=503)
    return HttpResponse(page.replace(b"</body>", first_calls(request) + b"</body>"))


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        Project.objects.exists()
    except DatabaseError:
        return JsonResponse({"detail": "The database cannot be reached."}, status=503)
    return JsonResponse({"detail": "Ready."})
