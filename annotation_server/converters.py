"""URL parts that cannot hold what a database would choke on."""

from django.urls.converters import IntConverter, StringConverter


class RowId(IntConverter):
    regex = "[0-9]{1,15}"


class Name(StringConverter):
    regex = r"[^/\x00]+"
