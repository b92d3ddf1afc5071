"""Django's admin is for accounts and for looking at rows. Work is changed through the services only."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from clusters.models import Cluster
from corpus.models import Document, Job, Membership, Project, User
from events.models import Annotation


class _ReadOnly(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


admin.site.site_header = admin.site.site_title = "Samenloop"
admin.site.register(User, UserAdmin)
admin.site.register(Membership, list_display=["user", "project", "role"], list_filter=["project", "role"])
admin.site.register(Project, _ReadOnly)
admin.site.register(Cluster, _ReadOnly, list_display=["name", "project", "approved", "split"], list_filter=["project"])
admin.site.register(Document, _ReadOnly, list_display=["key", "title", "project"], search_fields=["key", "title"])
admin.site.register(Annotation, _ReadOnly, list_display=["document", "annotator", "version", "layers"])
admin.site.register(Job, _ReadOnly, list_display=["kind", "project", "state", "created_at"], list_filter=["state"])
