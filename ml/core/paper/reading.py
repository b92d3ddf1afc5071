"""Running the encoder for the paper's systems, at the speed that the device allows."""

import gc
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

Read = Callable[[Tensor, Tensor], Tensor]
"""From a batch and its attention mask to the encoder's last layer, in float32 and on its device."""


class _LastLayer(nn.Module):
    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        # Weights that learn stay in float32, and bfloat16 needs no scaling of the loss.
        learns = ids.is_cuda and self.network.dtype == torch.float32
        reduced = learns and torch.cuda.is_bf16_supported(including_emulation=False)
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=reduced, cache_enabled=False):
            states: Tensor = self.network(ids, mask).last_hidden_state
        return states.float()


def reading(network: Any) -> Read:
    last_layer = _LastLayer(network)
    return lambda ids, mask: last_layer(ids.to(network.device), mask.to(network.device))


def recorded_reading(network: Any, shape: tuple[int, int]) -> Read:
    """For training on CUDA, where launching the kernels of a small batch takes longer than running them.

    The forward and backward pass are recorded once, as CUDA graphs, and every batch is padded to their shape.
    """
    gc.collect()  # Only the collector frees the memory of an earlier recording.
    # The recording ties the weights' gradients to its own stream, which torch warns of and handles.
    torch.autograd.graph.set_warn_on_accumulate_grad_stream_mismatch(False)
    no_ids = torch.full(shape, network.config.pad_token_id)
    no_mask = (torch.arange(shape[1]) == 0).repeat(shape[0], 1)
    replay: Any = torch.cuda.make_graphed_callables(
        _LastLayer(network), (no_ids.cuda(), no_mask.cuda()), allow_unused_input=True
    )

    def read(ids: Tensor, mask: Tensor) -> Tensor:
        used = slice(ids.shape[0]), slice(ids.shape[1])
        all_ids, all_mask = no_ids.clone(), no_mask.clone()
        all_ids[used], all_mask[used] = ids, mask
        states: Tensor = replay(all_ids.cuda(), all_mask.cuda())[used]
        return states

    return read
