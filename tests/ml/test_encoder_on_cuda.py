from contextlib import contextmanager

import pytest
import torch

from corpus.errors import UserError
from ml.core.encoder import Encoder, load_network, load_tokenizer, padded
from ml.core.paper.reading import reading, recorded_reading

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")

SENTENCE = "Een vrachtschip ramde gisteren de spoorbrug bij Zevenvoorde. "
TEXTS = ["Brug dicht", *(SENTENCE * count for count in range(1, 31))]


@pytest.fixture(scope="module")
def base_sized(tmp_path_factory):
    from tests.ml.tiny_encoder import save_random_encoder

    return save_random_encoder(tmp_path_factory.mktemp("base-sized"), width=768, layers=12, heads=12)


@pytest.fixture(scope="module")
def on_cpu(base_sized):
    return list(Encoder(base_sized, device=torch.device("cpu"), dtype=torch.float32).encode_all(TEXTS))


@contextmanager
def free_memory(megabytes):
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + megabytes * 2**20
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        yield
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)


def assert_same(found, expected):
    for one, other in zip(found, expected, strict=True):
        torch.testing.assert_close(vars(one), vars(other), atol=0.04, rtol=0)


def test_the_gpu_is_chosen_and_encodes_as_the_cpu_does(base_sized, on_cpu):
    encoder = Encoder(base_sized)
    assert_same(encoder.encode_all(TEXTS), on_cpu)
    assert (encoder.network.device.type, encoder.network.dtype) == ("cuda", torch.float16)


def test_a_nearly_full_gpu_gives_the_same_in_smaller_batches(base_sized, on_cpu):
    encoder = Encoder(base_sized)
    encoder.load()
    usual = encoder.batch_subwords
    with free_memory(80):
        assert_same(encoder.encode_all(TEXTS), on_cpu)
    assert encoder.batch_subwords < usual


def test_a_gpu_too_full_for_the_encoder_says_so_and_works_once_there_is_room(base_sized, on_cpu):
    encoder = Encoder(base_sized)
    with free_memory(20), pytest.raises(UserError, match="too little free memory"):
        encoder.load()
    assert_same(encoder.encode_all(TEXTS), on_cpu)


def test_a_recorded_training_step_has_the_gradients_of_the_cpu_whatever_the_batch(base_sized):
    tokenizer = load_tokenizer(base_sized)
    cpu, gpu = load_network(base_sized, torch.float32), load_network(base_sized, torch.float32).cuda()
    recorded = recorded_reading(gpu, (16, 140))
    for rows, longest in ((16, 138), (3, 40)):
        batch = padded(tokenizer, [torch.randint(4, 100, (longest - 2 * row,)).tolist() for row in range(rows)])
        direction = torch.randn(rows, 768)
        gradients = []
        for network, read in ((cpu, reading(cpu)), (gpu, recorded)):
            network.zero_grad()
            (read(*batch)[:, 1].cpu() * direction).sum().backward()
            gradients.append(torch.cat([each.grad.flatten().cpu() for each in network.encoder.parameters()]))
        assert (gradients[0] - gradients[1]).norm() < 0.05 * gradients[0].norm()
