from dataclasses import asdict

import torch

from ml.core.heads import Card, load_head, save_head
from ml.core.links.complex_events import ComplexEventHead
from ml.core.links.membership import Membership
from ml.core.links.table import Table

HAPPENING, SAYING = [1.0, 0.0], [0.0, 1.0]


def table(groups, english=0):
    vectors = torch.tensor([HAPPENING, HAPPENING, SAYING, SAYING])
    return Table.of(vectors, {"english": [english] * 4}, {"any": torch.zeros(4, 4)}).labelled(groups)


def test_each_language_learns_which_events_are_in_a_complex_event():
    dutch, english = table([0, 0, 1, 2]), table([0, 1, 2, 2], english=1)
    membership = Membership(2)
    membership.fit([dutch, english] * 50)
    for each in (dutch, english):
        assert (membership(each).exp() > 0.5).tolist() == each.linked.tolist()


def test_a_few_documents_do_not_undo_what_was_learned_before():
    membership = Membership(2)
    membership.fit([table([0, 0, 1, 2])] * 50)
    before = membership(table([0, 0, 1, 2]))[0].exp()
    membership.fit([table([0, 1, 2, 2])])
    assert 0.5 < membership(table([0, 0, 1, 2]))[0].exp() < before


def test_a_head_from_the_first_release_still_judges_without_it(tmp_path):
    shape = asdict(ComplexEventHead.shape)
    del shape["membership"]
    head = ComplexEventHead(states=[1, 2], shape=shape, sizes=[2, 1, 1], tuning={})
    assert not any("membership" in name for name in head.state_dict())
    save_head(head, Card("any", head.settings), tmp_path)
    assert load_head(ComplexEventHead, tmp_path, encoder="any").logits(table([0, 0, 1, 2])).shape == (6,)
