"""A worker's first job: get the encoder, and load all that the first annotator would otherwise wait for."""

from contextlib import suppress

from django.conf import settings

from corpus.errors import UserError
from corpus.job_running import Run
from corpus.record import LAYERS, Event, Mention, Record, Span
from ml.core.download import fetch

_SAMPLE = Record(
    "De politie sloot de brug af. Ze opende die later weer.",
    language="nl",
    events=(Event("e1", Span(0, 27), (Span(11, 16),)), Event("e2", Span(29, 53), (Span(32, 38),))),
    mentions=(Mention("m1", Span(0, 10), "human"), Mention("m2", Span(29, 31), "human")),
)


def load_encoder(run: Run) -> None:
    fetch(settings.ENCODER, run.report)
    run.report(1)
    # Only now, so that the page shows the download, or its failure, without first waiting for torch.
    from ml.live import model_of, reader
    from ml.suggesting import propose

    reader().encoder.load()
    with suppress(UserError):  # The starter refuses another encoder; a project's own models may not.
        propose(model_of(None), _SAMPLE, LAYERS)
