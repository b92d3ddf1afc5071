"""What an import and its preview must decide alike."""

from corpus.errors import UserError
from corpus.limits import MAX_CLUSTER_DOCUMENTS
from corpus.record import CURATED, Record
from exchange.articles import with_headline
from exchange.sources import Found


class Owners:
    """Whose annotations they become: those of `annotator`, else the record's, else the curated ones."""

    def __init__(self, annotator: str | None) -> None:
        self._annotator = annotator
        self._first_in_file: dict[str, str] = {}

    def name_for(self, found: Found) -> str:
        given = found.record.annotator
        if self._annotator and given and (first := self._first_in_file.setdefault(found.file, given)) != given:
            raise UserError(
                f"the file has several annotators ({first}, {given}), "
                f"so its annotations cannot all go to {self._annotator}"
            )
        return self._annotator or given or CURATED


def is_blank(record: Record) -> bool:
    return not (record.layers or record.events or record.mentions or record.notes)


def is_annotated(record: Record) -> bool:
    return not is_blank(record) or bool(record.annotator or record.concepts)


def another_text(record: Record, stored: str | None = None) -> UserError:
    message = f"the document {record.id!r} already exists with another text"
    if stored == with_headline(record).text:
        message += (
            ": its title was put in front when it was imported raw. "
            "Annotate the exported text, or import the raw articles with --no-headlines"
        )
    return UserError(message)


def check_cluster_size(name: str, size: int) -> None:
    if size > MAX_CLUSTER_DOCUMENTS:
        raise UserError(f"cluster {name!r} would pass the limit of {MAX_CLUSTER_DOCUMENTS} documents")
