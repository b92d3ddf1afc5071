import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotation_server.settings")
application = get_wsgi_application()

# Loads the views now, rather than at the cost of the first request.
get_resolver().url_patterns  # noqa: B018
