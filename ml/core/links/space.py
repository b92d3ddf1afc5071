"""Makes the encoder's states comparable: a few dimensions dwarf the rest, and each language has its own corner."""

from collections.abc import Sequence

import torch
from torch import Tensor

from corpus.record import Span
from ml.core.documents import Document
from ml.core.links.article import Article, article_of

_SAMPLED_DOCUMENTS = 200


class Space(torch.nn.Module):
    centres: Tensor
    scale: Tensor

    def __init__(self, shape: Sequence[int]) -> None:
        super().__init__()
        self.register_buffer("centres", torch.zeros(2, *shape))
        self.register_buffer("scale", torch.ones(*shape))

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "Space":
        space = cls(documents[0].encoding.states.shape[1:])
        languages = [[each for each in documents if article_of(each).is_english == english] for english in (0, 1)]
        variances = []
        for number, own in enumerate(languages):
            chosen = own or documents
            sample = chosen[:: len(chosen) // _SAMPLED_DOCUMENTS + 1]
            variance, space.centres[number] = torch.var_mean(
                torch.cat([each.encoding.states[:64] for each in sample]).float(), 0, correction=0
            )
            variances.append(variance)
        space.scale.copy_(torch.stack(variances).mean(0).sqrt().clamp(min=1e-3))
        return space

    def place(self, states: Tensor, article: Article) -> Tensor:
        return (states - self.centres[int(article.is_english)]) / self.scale

    def means(self, document: Document, spans: Sequence[Span]) -> Tensor:
        return self.place(document.encoding.means(spans), article_of(document))
