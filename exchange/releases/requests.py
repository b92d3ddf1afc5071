"""Asking for a release, and finding one."""

import re

import msgspec

from corpus.errors import Conflict, NotFound, UserError
from corpus.models import Project
from corpus.record import Layer
from exchange.models import Release

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,79}")


class ReleaseRequest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A document must have finished all the `layers`. Without the text, the offsets and the text's hash remain."""

    name: str
    layers: tuple[Layer, ...]
    with_text: bool = True


def check_request(project: Project, request: ReleaseRequest) -> None:
    if not _NAME.fullmatch(request.name):
        raise UserError(
            f"{request.name!r} cannot name a release: use up to 80 letters, digits, dots, hyphens and underscores"
        )
    if not request.layers:
        raise UserError("name at least one layer that the release's documents must have finished")
    if project.releases.filter(name=request.name).exists():
        raise Conflict(f"there already is a release {request.name!r}, and a release never changes")


def find_release(project: Project, name: str) -> Release:
    if release := project.releases.filter(name=name).first():
        return release
    raise NotFound(f"this project has no release {name!r}")
