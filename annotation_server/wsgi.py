import gc
import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from corpus.lemmas import lemma

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotation_server.settings")
application = get_wsgi_application()

# What the first saves would otherwise wait for, each in its own thread: the views, the broker's client and the lemmas.
get_resolver().url_patterns  # noqa: B018
celery = import_module("annotation_server.celery").app
celery.finalize()
celery.producer_pool  # noqa: B018
lemma("sloot")
# A large answer sets off a full collection, which would walk all of this each time.
gc.freeze()
