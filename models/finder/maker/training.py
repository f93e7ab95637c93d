"""The network in PyTorch, which only this maker needs."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as surprise

from kluster3d.scan.network import LAYERS, Answers, Planes

_FEATURES = 6
_FIRST_CHANNELS = 12
_CHANNELS = 32
_LESSONS_A_STEP = 12
_LEARNING_RATE = 0.012


def trained(next_lesson: Callable[[], tuple[Planes, Planes]], steps: int) -> dict[str, Planes]:
    """Return the weights as `kluster3d.scan.network` takes them."""
    torch.manual_seed(0)
    widths = [_FEATURES, _FIRST_CHANNELS, *[_CHANNELS] * (len(LAYERS) - 1)]
    layers = [
        nn.Sequential(nn.Conv2d(before, after, 3, stride, spread, spread, bias=False), nn.BatchNorm2d(after))
        for (stride, spread), before, after in zip(LAYERS, widths, widths[1:], strict=False)
    ]
    last = nn.Conv2d(_CHANNELS, len(Answers._fields), 1)
    nn.init.zeros_(last.weight)
    last.bias.data[:2] = -3  # Most cells have neither cord nor stone.
    network = nn.ModuleList([*layers, last]).to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _LEARNING_RATE, total_steps=steps, pct_start=0.15
    )
    for step in range(steps):
        lessons = [next_lesson() for _ in range(_LESSONS_A_STEP)]
        planes, right = (
            torch.from_numpy(np.array(part)).permute(0, 3, 1, 2) for part in zip(*lessons, strict=True)
        )
        for layer in layers:
            found = layer(planes).relu()
            planes = planes + found if found.shape == planes.shape else found
        loss = _loss(last(planes), right)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 100 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}", flush=True)
    weights = {"last": last.weight[..., 0, 0].T, "last_bias": last.bias}
    for index, (convolution, norm) in enumerate(layers):
        fused = nn.utils.fuse_conv_bn_eval(convolution.eval(), norm.eval())
        weights |= {f"kernel{index}": fused.weight.permute(2, 3, 1, 0), f"bias{index}": fused.bias}
    return {name: values.detach().numpy() for name, values in weights.items()}


def _loss(said: Any, right: Any) -> Any:
    """A stone's stance, turn and length count only near its middle."""
    near = right[:, 1] / right[:, 1].sum()
    standing = surprise(said[:, 2], right[:, 2], reduction="none")
    shape = ((said[:, 3:5] - right[:, 3:5]) ** 2).sum(dim=1) * (0.15 + 0.5 * right[:, 2])
    length = 4 * (said[:, 5] - right[:, 5]) ** 2
    places = 10 * surprise(said[:, 0], right[:, 0]) + 40 * surprise(said[:, 1], right[:, 1])
    return places + (near * (standing + shape + length)).sum()
