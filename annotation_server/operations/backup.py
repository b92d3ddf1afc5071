"""A backup is one ZIP that restores into SQLite and PostgreSQL alike.

It holds `manifest.json` (the migrations that were applied, and each table's columns), the rows in MessagePack
batches under `tables/`, and the stored files under `files/`. Tables are read as the applied migrations describe
them, not as today's code does, so a database can be backed up before it is migrated.
"""

import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from annotation_server.startup import check_not_newer
from corpus.errors import UserError
from corpus.progress import Progress, no_progress
from corpus.rows import Row, Table
from exchange.writing import replacing

Migration = tuple[str, str]

_BATCH_BYTES = 8 * 1024**2
# Files go through the storage API instead. Sessions and workers mean nothing elsewhere.
_LEFT_OUT = {
    "annotation_server_storedfile",
    "annotation_server_filechunk",
    "annotation_server_worker",
    "django_session",
}


class Manifest(msgspec.Struct):
    migrations: list[Migration]
    columns: dict[str, tuple[str, ...]]


def write_backup(path: Path, progress: Progress = no_progress) -> None:
    """Of one moment, while people go on working. It holds password hashes, so only its owner can read it."""
    migrations = sorted(MigrationLoader(connection).applied_migrations)
    tables = _tables(migrations)
    with replacing(path, mode=0o600) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        manifest = Manifest(migrations, {name: table.columns for name, table in tables.items()})
        archive.writestr("manifest.json", msgspec.json.encode(manifest))
        with _snapshot() as read:
            for done, (name, table) in enumerate(tables.items()):
                progress(done / len(tables))
                for number, batch in enumerate(_batches(table, read(table))):
                    archive.writestr(f"tables/{name}/{number}", batch)
            for name in _stored_files(""):
                # On SQLite files are outside the snapshot, and an upload is deleted once it has been imported.
                with (
                    suppress(FileNotFoundError),
                    default_storage.open(name) as stored,
                    archive.open(f"files/{name}", "w", force_zip64=True) as entry,
                ):
                    shutil.copyfileobj(stored, entry)


def restore_backup(path: Path, progress: Progress = no_progress) -> None:
    """Into a new database, all or nothing. Migrating it to this version is up to the caller."""
    try:
        with ZipFile(path) as archive:
            manifest = msgspec.json.decode(archive.read("manifest.json"), type=Manifest)
            _migrate_empty_database_to(manifest.migrations)
            _load(archive, manifest, progress)
    except (BadZipFile, zlib.error, EOFError, KeyError, msgspec.DecodeError) as error:
        raise UserError(f"{path} is not a whole Samenloop backup: {error}") from None


def _tables(migrations: list[Migration]) -> dict[str, Table]:
    return {
        model._meta.db_table: Table(model, tuple(str(field.column) for field in model._meta.concrete_fields))
        for model in MigrationLoader(None).project_state(migrations).apps.get_models(include_auto_created=True)
        if not model._meta.proxy and not model._meta.swapped and model._meta.db_table not in _LEFT_OUT
    }


@contextmanager
def _snapshot() -> Iterator[Callable[[Table], Iterator[Row]]]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield lambda table: _fetch(connection.chunked_cursor(), table)
        return
    # A long read would keep people from saving, so read a copy.
    with (
        TemporaryDirectory(dir=settings.HOME) as scratch,
        closing(sqlite3.connect(Path(scratch, "copy"), detect_types=sqlite3.PARSE_DECLTYPES)) as copy,
    ):
        connection.ensure_connection()
        connection.connection.backup(copy)
        yield lambda table: _fetch(copy.cursor(), table)


def _fetch(cursor: Any, table: Table) -> Iterator[Row]:
    with closing(cursor):
        cursor.execute(table.select_all)
        while rows := cursor.fetchmany(100):
            yield from rows


def _batches(table: Table, rows: Iterator[Row]) -> Iterator[bytes]:
    moments = _moment_columns(table)
    encoder, batch, size = msgspec.msgpack.Encoder(), [], 0
    for row in rows:
        # SQLite gives its moments without a time zone.
        in_utc = _converted(row, moments, lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC))
        batch.append(msgspec.Raw(encoded := encoder.encode(in_utc)))
        if (size := size + len(encoded)) > _BATCH_BYTES:
            yield encoder.encode(batch)
            batch, size = [], 0
    if batch:
        yield encoder.encode(batch)


def _moment_columns(table: Table) -> list[int]:
    fields = {field.column: field for field in table.model._meta.concrete_fields}
    return [place for place, column in enumerate(table.columns) if isinstance(fields[column], models.DateTimeField)]


def _converted(row: Row, places: list[int], convert: Callable[[datetime], Any]) -> Row:
    if not places:
        return row
    return tuple(convert(value) if value and place in places else value for place, value in enumerate(row))


def _stored_files(folder: str) -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        yield from (f"{folder}{name}" for name in files)
        for name in folders:
            yield from _stored_files(f"{folder}{name}/")


def _migrate_empty_database_to(migrations: list[Migration]) -> None:
    executor = MigrationExecutor(connection)
    check_not_newer(migrations, executor.loader)
    applied = sorted(executor.loader.applied_migrations)
    if _is_in_use():
        raise UserError("this database is in use; restore into a new SAMENLOOP_HOME or an empty database")
    graph = executor.loader.graph
    if set(applied) - set(migrations):
        # It has only been prepared, by a newer version than the backup's.
        executor.migrate([(app, None) for app, _ in graph.root_nodes()])
        executor = MigrationExecutor(connection)
    latest_of_each_app = dict(sorted(migrations))
    executor.migrate(list(latest_of_each_app.items()))


def _is_in_use() -> bool:
    with connection.cursor() as cursor:
        for table in {"corpus_project", "corpus_user"}.intersection(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


@transaction.atomic
def _load(archive: ZipFile, manifest: Manifest, progress: Progress) -> None:
    tables = {name: Table(table.model, manifest.columns[name]) for name, table in _tables(manifest.migrations).items()}
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables), allow_cascade=True))
    entries = archive.namelist()
    for done, entry in enumerate(entries):
        progress(done / len(entries))
        kind, _, name = entry.partition("/")
        if kind == "tables":
            table = tables[name.partition("/")[0]]
            moments, rows = _moment_columns(table), msgspec.msgpack.decode(archive.read(entry))
            table.insert([_converted(row, moments, connection.ops.adapt_datetimefield_value) for row in rows])
        elif kind == "files":
            with archive.open(entry) as content:
                file = File(content)
                file.size = archive.getinfo(entry).file_size
                default_storage.delete(name)
                default_storage.save(name, file)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [table.model for table in tables.values()]):
            cursor.execute(statement)
