import numpy as np
import pytest
import torch
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from ml.core.links.attention import choose_context
from ml.core.links.clustering import agglomerate, members_by


@pytest.mark.parametrize("seed", range(5))
def test_without_constraints_clustering_is_average_linkage(seed):
    chances = np.random.default_rng(seed).random(30 * 29 // 2) ** 2
    expected = members_by(fcluster(linkage(1 - chances, "average"), 1 - 0.4, "distance"))
    assert agglomerate(squareform(chances), 0.4) == sorted(expected)


def test_what_is_kept_apart_is_not_joined_through_a_third():
    apart = np.zeros((3, 3), bool)
    apart[0, 2] = True
    assert agglomerate(squareform([0.9, 0.9, 0.8]), 0.5, apart=apart) == [[0, 1], [2]]


def test_what_people_joined_stays_joined_and_is_judged_as_a_whole():
    assert agglomerate(squareform([0.0, 0.8, 0.1]), 0.5, together=[[0, 1]]) == [[0, 1], [2]]


def test_the_context_is_one_candidate_or_none_and_its_choice_can_be_learned():
    judge = torch.ones(1, 1, requires_grad=True)
    values, allowed = torch.eye(4), torch.tensor([[True, True, True, False]])
    context, _ = choose_context(torch.zeros(1, 1), torch.tensor([[-2.0], [2], [-2], [9]]), judge, values, allowed)
    assert context[0].tolist() == pytest.approx([0, 1, 0, 0], abs=1e-6)
    context[0, 1].backward()
    assert judge.grad.item() > 0
    even, _ = choose_context(torch.zeros(1, 1), torch.zeros(4, 1), judge, values, allowed)
    assert even.abs().max() < 1e-6
