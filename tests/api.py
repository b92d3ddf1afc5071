"""Calls to the API in this process, for the project of the `project` fixture."""

from django.core.files.uploadedfile import SimpleUploadedFile

from corpus.models import Job
from tests.workers import run_waiting_jobs

API = "/api/v1/projects/nieuws"


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def finished(client, started):
    """Runs the job that a call has started, and returns it as the API shows it."""
    job = ok(started, 202)["job"]
    run_waiting_jobs(Job.objects.get(pk=job).kind)
    return ok(client.get(f"/api/v1/jobs/{job}"))


def upload(client, files, **fields):
    """Imports {name: content}, and returns the job."""
    files = [SimpleUploadedFile(*each) for each in files.items()]
    return finished(client, client.post(f"{API}/imports", {"file": files, **fields}, "multipart"))
