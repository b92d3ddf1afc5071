import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from corpus.record import Record
from exchange.jsonl import read_records
from workflow.hints import Hint, find_hints
from workflow.hints.hint import shortened


@click.command("check")
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--project", help="Check this project's annotations instead of record files.")
@click.option("--language", type=click.Choice(["en", "nl"]), default="en", show_default=True, help="Of the hints.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with the hints and their counts.")
@click.option("--strict", is_flag=True, help="Exit with status 1 if there is any hint.")
def command(files: tuple[Path, ...], project: str | None, language: str, as_json: bool, strict: bool) -> None:
    """Report where annotations depart from the guidelines. Dismissed hints are left out."""
    if bool(files) == (project is not None):
        raise click.UsageError("give either record files or --project")
    counts: Counter[str] = Counter()
    rows = []
    checked = 0
    for name, record in _from_files(files) if project is None else _from_project(project):
        checked += bool(record.events or record.mentions)
        hints = find_hints(record)
        counts.update(hint.rule for hint in hints)
        if as_json:
            where = {"document": name, "annotator": record.annotator}
            rows += [where | {"words": _words(hint, record)} | msgspec.to_builtins(hint) for hint in hints]
        elif hints:
            _print_hints(name, record, hints, language)
    if as_json:
        click.echo(json.dumps({"annotations": checked, "counts": dict(counts.most_common()), "hints": rows}, indent=2))
    else:
        click.echo(f"Annotations checked: {checked:,}. Hints: {counts.total():,}.")
        for rule, count in counts.most_common():
            click.echo(f"{count:7,}  {rule}")
    if strict and counts:
        raise SystemExit(1)


def _from_files(files: tuple[Path, ...]) -> Iterator[tuple[str, Record]]:
    for path in files:
        for number, record in enumerate(read_records(path), 1):
            yield record.id or f"{path}, record {number}", record


def _from_project(name: str) -> Iterator[tuple[str, Record]]:
    # Imported here, so that checking files needs no database and leaves no SAMENLOOP_HOME behind.
    from annotation_server.startup import prepare_database, set_up_django

    set_up_django()
    from corpus.projects import find_project
    from exchange.exporting import project_records

    prepare_database()
    for record in project_records(find_project(name)):
        yield str(record.id), record


def _print_hints(name: str, record: Record, hints: list[Hint], language: str) -> None:
    _print_line(f"{name} ({record.annotator})" if record.annotator else name)
    for hint in hints:
        place = f" at {hint.span.start}-{hint.span.end}: {_words(hint, record)}" if hint.span else ""
        _print_line(f"  {hint.rule}{place}")
        _print_line(f"    {hint.message[language]}")
        if hint.fix_label:
            _print_line(f"    → {hint.fix_label[language]}")
    click.echo()


def _print_line(line: str) -> None:
    # An article's control characters must not steer the terminal.
    click.echo("".join(character for character in line if character.isprintable()))


def _words(hint: Hint, record: Record) -> str | None:
    return shortened(hint.span.of(record.text)) if hint.span else None
