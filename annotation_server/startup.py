"""Getting Django and its database ready for a command."""

import fcntl
import os
import sys
from collections.abc import Iterable
from datetime import datetime

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from corpus.errors import UserError


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotation_server.settings"
    try:
        django.setup()
    except OSError as error:
        raise UserError(f"cannot use {error.filename} for SAMENLOOP_HOME: {error.strerror}") from None


def prepare_database(*, back_up: bool = True) -> None:
    try:
        if _is_behind():
            with (settings.HOME / "migrate.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if back_up and _is_behind() and MigrationRecorder(connection).applied_migrations():
                    _back_up()
                call_command("migrate", verbosity=0, skip_checks=True)
    except DatabaseError as error:
        raise UserError(f"cannot open the database: {error}") from None


def check_not_newer(applied: Iterable[tuple[str, str]], loader: MigrationLoader) -> None:
    if unknown := set(applied) - loader.graph.nodes.keys():
        raise UserError(
            f"the data is of a newer Samenloop (it has the migration {'.'.join(min(unknown))}); upgrade first"
        )


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    check_not_newer(executor.loader.applied_migrations, executor.loader)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _back_up() -> None:
    from annotation_server.operations.backup import write_backup

    path = settings.HOME / "backups" / f"before-migrating-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    path.parent.mkdir(exist_ok=True)
    print(f"Backing up to {path} before migrating the database.", file=sys.stderr)
    write_backup(path)
