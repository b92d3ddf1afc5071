"""The product's settings, with a scratch home so that tests never touch real work."""

import atexit
import os
import shutil
import tempfile

os.environ["SAMENLOOP_HOME"] = tempfile.mkdtemp(prefix="samenloop-tests-")
atexit.register(shutil.rmtree, os.environ["SAMENLOOP_HOME"], ignore_errors=True)

from annotation_server.settings import *  # noqa: E402, F403
from annotation_server.settings import DATABASES, HOME  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: heartbeats run in threads with connections of their own.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A heartbeat has a connection of its own, which would wait for ever on the transaction around a test.
JOB_PROGRESS_SECONDS = 3600
WAKE_WORKER = "tests.workers.ignore_wake_up"
WHITENOISE_AUTOREFRESH = True
