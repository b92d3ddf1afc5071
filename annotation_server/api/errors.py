"""Every error is JSON with a `detail` that names the cause."""

import errno
import logging
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotation_server.translation import translated
from corpus.errors import Conflict, Forbidden, NotFound, TooLarge, UserError
from corpus.limits import MAX_RECORD_BYTES

logger = logging.getLogger(__name__)

_STATUSES = {Forbidden: 403, NotFound: 404, Conflict: 409, TooLarge: 413}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RequestDataTooBig):
        error = TooLarge(f"The request is larger than the limit of {MAX_RECORD_BYTES // 1024**2} MB.")
    if isinstance(error, TooManyFilesSent):
        error = TooLarge(
            f"The upload has more than the limit of {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files; zip them."
        )
    if isinstance(error, OperationalError | InterfaceError) or getattr(error, "errno", None) == errno.ENOSPC:
        logger.error("Could not reach or write the data: %s", error)
        detail = "The server cannot reach its database, or its disk is full. Try again later."
        return Response({"detail": translated(detail)}, status=503)
    if isinstance(error, UserError):
        status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
        return Response({"detail": translated(str(error))}, status=status)
    return exception_handler(error, context)


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    detail = "The request is malformed, or names a host other than that of SAMENLOOP_URL."
    return JsonResponse({"detail": detail}, status=400)


@csrf_exempt
def not_found(request: HttpRequest, exception: Exception | None = None) -> JsonResponse:
    return JsonResponse({"detail": translated("There is nothing at this address.")}, status=404)


def server_error(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"detail": translated("The server failed; its log says why.")}, status=500)
