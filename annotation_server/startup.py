"""Getting Django and its database ready for a command."""

import fcntl
import os

import django
from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from corpus.errors import UserError


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotation_server.settings"
    try:
        django.setup()
    except OSError as error:
        raise UserError(f"cannot use {error.filename} for SAMENLOOP_HOME: {error.strerror}") from None


def prepare_database() -> None:
    try:
        if _is_behind():
            with (settings.HOME / "migrate.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                call_command("migrate", verbosity=0, skip_checks=True)
    except OperationalError as error:
        raise UserError(f"cannot open the database: {error}") from None


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
