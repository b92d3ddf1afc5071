from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from corpus.models import Job
from corpus.prepared import prepared


@prepared
def jobs(*, subject):
    return Job.objects.filter(subject=subject).select_related("project").order_by("pk")


def test_a_prepared_query_gives_what_the_queryset_gives_for_each_value(project):
    for subject in ("één", "100% ' OR 1=1 --", None, None):
        Job.objects.create(kind="suggest", subject=subject, project=project, arguments={"annotation": 3})

    def seen(rows):
        return [(job.pk, job.subject, job.arguments, job.created_at, job.inline, job.project.name) for job in rows]

    for subject, count in [("één", 1), (None, 2), ("100% ' OR 1=1 --", 1), ("ander", 0)]:
        assert seen(jobs(subject=subject)) == seen(Job.objects.filter(subject=subject).order_by("pk"))
        assert len(jobs(subject=subject)) == count


@pytest.mark.django_db(transaction=True)
def test_threads_share_a_prepared_query_but_not_its_values():
    subjects = [f"suggest:{number}" for number in range(4)]
    Job.objects.bulk_create(Job(kind="suggest", subject=subject) for subject in subjects)

    def ask(subject):
        found = {job.subject for _ in range(50) for job in jobs(subject=subject)}
        connection.close()
        return found

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, subjects)) == [{subject} for subject in subjects]
