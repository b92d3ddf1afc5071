from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from clusters.models import Cluster
from corpus.models import Document
from tests.agreement.versions import sequel, version
from tests.live import wait_until
from workflow.adjudication.merging import merge_documents
from workflow.adjudication.writing import lock_concepts
from workflow.annotations import lock_annotation


def someone_waits_for_us():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone()


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one lock for everything")
@pytest.mark.django_db(transaction=True)
def test_a_merge_waits_for_an_edit_on_the_board_that_takes_the_articles_in_another_order(import_records, curator):
    import_records(version("daan"), sequel("daan"))
    first, second = documents = list(Document.objects.order_by("pk"))

    def merge():
        try:
            return merge_documents(documents, curator.user)
        finally:
            connection.close()

    with transaction.atomic():
        lock_concepts(Cluster.objects.get())
    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        lock_concepts(Cluster.objects.get())
        lock_annotation(document=second, annotator=None)
        merging = pool.submit(merge)
        wait_until(someone_waits_for_us)
        lock_annotation(document=first, annotator=None)
    assert [case.needs_merging for case in merging.result()] == [False, False]
