"""Everything is set through the environment; docs/running.md lists the variables."""

import re
import sqlite3
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from annotation_server import home, jobs
from annotation_server.secret import stored_secret
from corpus.errors import UserError
from corpus.limits import MAX_RECORD_BYTES

env = environ.Env()


def _given(name: str, pattern: str, example: str) -> str:
    """Empty counts as unset, which is how Compose passes on a variable that is."""
    value: str = env.str(name, default="")
    if value and not re.fullmatch(pattern, value):
        raise UserError(f"{name} must be {example}")
    return value


HOME = home.home()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
ENCODER = home.encoder_name()
NAME_MODEL = env.str("SAMENLOOP_NAME_MODEL", default="")
JOB_KINDS = jobs.JOB_KINDS
WAKE_WORKER = "annotation_server.celery.wake"
REDIS_URL = _given("REDIS_URL", r"[\w+]+://.+", "an address such as redis://host")
JOB_PROGRESS_SECONDS = 0.5
_timeout = _given("SAMENLOOP_WORKER_TIMEOUT", r"\d{1,6}(\.\d+)?", "a number of seconds")
PRESUMED_DEAD_AFTER = timedelta(seconds=float(_timeout or 45))
SIGN_OF_LIFE_EVERY = PRESUMED_DEAD_AFTER / 9

DEBUG = False
SECRET_KEY = env.str("SAMENLOOP_SECRET_KEY", default="") or stored_secret(HOME / "secret-key")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

# The address that people type. With it set, there is one proxy in front of us.
_public = urlsplit(env.str("SAMENLOOP_URL", default=""))
if _public.geturl():
    if _public.scheme not in ("http", "https") or not _public.hostname:
        raise UserError("SAMENLOOP_URL must be an address such as https://annotatie.example.org")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
if _public.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_REDIRECT_EXEMPT = ["^health/?$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # Putting a domain on the browsers' preload list is for its owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "knox",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "corpus",
    "events",
    "clusters",
    "coreference",
    "workflow",
    "exchange",
    "ml",
    "annotation_server",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "annotation_server.security.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "annotation_server.urls"
WSGI_APPLICATION = "annotation_server.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]


def _sqlite() -> dict[str, Any]:
    # Before these versions, a checkpoint that races another connection's write can corrupt a database in WAL mode.
    version = sqlite3.sqlite_version_info
    wal_is_safe = version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "samenloop.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": f"PRAGMA journal_mode={'WAL' if wal_is_safe else 'TRUNCATE'}; PRAGMA synchronous=FULL",
        },
    }


_database_url = _given(
    "DATABASE_URL",
    r"(postgres\w*|pg?sql|sqlite)://[^/]*/[^@?]+(\?.*)?",
    "an address such as postgres://user:password@host/name, with any / in the password written as %2F",
)
_database = env.db_url_config(_database_url) if _database_url else _sqlite()
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "corpus.User"
AUTHENTICATION_BACKENDS = ["workflow.people.throttle.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
SESSION_ENGINE = "annotation_server.sessions"
# Cookies ignore the port, so Django's default names would clash with any other Django site on this machine.
SESSION_COOKIE_NAME = "samenloop_session"
CSRF_COOKIE_NAME = "samenloop_csrf"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands")]
LANGUAGE_COOKIE_NAME = "samenloop_language"
USE_TZ = True
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
FRONT_END = Path(__file__).parent / "static" / "app"
# Served from the packages themselves, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
# For building the front end again while the server runs.
WHITENOISE_AUTOREFRESH = env.bool("WHITENOISE_AUTOREFRESH", default=False)
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/app/assets/"
MEDIA_ROOT = HOME / "files"
STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage"
        if _database["ENGINE"].endswith("sqlite3")
        else "annotation_server.operations.storage.DatabaseStorage"
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_RECORD_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 500

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotation_server.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["annotation_server.api.rendering.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "annotation_server.api.rendering.AlwaysJson",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    # Sign-in is throttled by address, and without a proxy anyone can write X-Forwarded-For.
    "NUM_PROXIES": 1 if _public.geturl() else 0,
    "EXCEPTION_HANDLER": "annotation_server.api.errors.handle",
}
REST_KNOX = {"TOKEN_TTL": None}
SPECTACULAR_SETTINGS = {
    "TITLE": "Samenloop",
    "DESCRIPTION": "Events and coreference in Dutch news. Spans are half-open and count code points.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "PATH_CONVERTER_OVERRIDES": {"id": int},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "REDOC_DIST": "SIDECAR",
    "POSTPROCESSING_HOOKS": ["annotation_server.api.schema.add_components"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
