"""What all API views share: JSON through msgspec, membership of the project, and a stated rule for each method."""

from collections.abc import Collection
from typing import Any, ClassVar, TypeVar

import msgspec
from rest_framework.request import Request
from rest_framework.views import APIView

from corpus.errors import Forbidden, UserError
from corpus.models import Membership, Project, Role, User
from corpus.record_json import contains_nul
from workflow.access import find_membership

Shape = TypeVar("Shape")

MEMBERS = tuple(Role)
EDITORS = (Role.ADMIN, Role.CURATOR, Role.ANNOTATOR)
ADMINS = (Role.ADMIN,)
# Those who may see other people's work.
ALL_BUT_ANNOTATORS = (Role.ADMIN, Role.CURATOR, Role.READER)


class SignedInView(APIView):
    """For anyone who is signed in."""

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    def body(self, shape: type[Shape]) -> Shape:
        # Django takes a body that comes in chunks for an empty one.
        if not self.request.body:
            raise UserError("Send JSON in the request's body, with a Content-Length.")
        try:
            parsed = msgspec.json.decode(self.request.body, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise UserError(f"The request's JSON is not valid: {error}") from None
        if b"\\u0000" in self.request.body and contains_nul(parsed):
            raise UserError("The request contains a NUL character, which cannot be stored.")
        return parsed

    def query(self, shape: type[Shape]) -> Shape:
        """Empty parameters count as absent."""
        return self._convert(self.request.query_params.dict(), shape)

    def form(self, shape: type[Shape]) -> Shape:
        return self._convert(self.request.POST.dict() | {"csrfmiddlewaretoken": None}, shape)

    def _convert(self, values: dict[str, Any], shape: type[Shape]) -> Shape:
        if contains_nul(values):
            raise UserError("A parameter contains a NUL character.")
        try:
            return msgspec.convert({key: value for key, value in values.items() if value}, shape, strict=False)
        except msgspec.ValidationError as error:
            raise UserError(f"A parameter is not valid: {error}") from None


class ProjectView(SignedInView):
    """For members of the project in the URL. `roles` names who may call each method."""

    roles: ClassVar[dict[str, Collection[Role]]]
    member: Membership

    @property
    def project(self) -> Project:
        return self.member.project

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.member = find_membership(self.user, kwargs["project"])
        method = "get" if request.method == "HEAD" else str(request.method).lower()
        if method != "options" and hasattr(self, method) and self.member.role not in self.roles[method]:
            raise Forbidden(f"Your role in this project, {self.member.role}, does not allow this.")
