"""OpenAPI from the very types that requests are checked against. The front end's types are made from it in turn."""

from collections.abc import Callable
from typing import Any

import msgspec
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.utils import OpenApiParameter, extend_schema

_components: dict[str, Any] = {}


class Error(msgspec.Struct):
    detail: str


def documented(
    *,
    query: type | None = None,
    body: Any = None,
    form: type | None = None,
    answer: Any = None,
    download: bool = False,
    status: int = 200,
    name: str | None = None,
) -> Callable[[Any], Any]:
    """Describes a view's method. A `form` is multipart and has a `file`; `name` is the operation's id."""
    request = None
    if body is not None:
        request = {"application/json": _schema_of(body)}
    elif form is not None:
        fields = _fields_of(form) | {"file": {"type": "string", "format": "binary"}}
        request = {"multipart/form-data": {"type": "object", "properties": fields, "required": ["file"]}}
    responses: dict[Any, Any] = {"4XX": _schema_of(Error)}
    if download:
        responses[status, "*/*"] = {"type": "string", "format": "binary"}
    else:
        responses[status] = None if answer is None else _schema_of(answer)
    required = {field.name for field in msgspec.structs.fields(query) if field.required} if query else set()
    parameters = [
        OpenApiParameter(field, schema, required=field in required)
        for field, schema in (_fields_of(query) if query else {}).items()
    ]
    return extend_schema(operation_id=name, request=request, responses=responses, parameters=parameters)


def add_components(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"] = dict(sorted(_components.items()))
    return result


def _schema_of(shape: Any) -> dict[str, Any]:
    (schema,), components = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
    for name, component in components.items():
        # In JSON an item's unknown keys stand beside its own, not under `extra`.
        component.get("properties", {}).pop("extra", None)
        if _components.setdefault(name, component) != component:
            raise TypeError(f"Two types in the API are named {name}")
    return schema


def _fields_of(shape: type) -> dict[str, Any]:
    _, components = msgspec.json.schema_components([shape])
    properties: dict[str, Any] = components[shape.__name__]["properties"]
    return {field: _without_null(schema) for field, schema in properties.items()}


def _without_null(schema: dict[str, Any]) -> dict[str, Any]:
    """A parameter is absent, never null."""
    if schema.get("default", ...) is not None:
        return schema
    return next(option for option in schema["anyOf"] if option != {"type": "null"})


class _TokenScheme(KnoxTokenScheme):
    target_class = "annotation_server.api.authentication.TokenAuthentication"
