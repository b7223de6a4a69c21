"""Runs under JAX: writes the models whose run time cost.py measures."""

import pickle
import sys
from pathlib import Path

import models as m
from jax_programs import lower
from program import pack

MLP = [256, 784], [784, 1024], [1024], [1024, 10]
CNN = [32, 32, 32, 3], [3, 3, 3, 32], [3, 3, 32, 64], [4096, 10]
BLOCK = [256, 768], [256, 1024], [1024, 256]
# The sizes of small real networks. At the suite's own, each op costs about the same.
LARGE = {
    "MLP": (m.mlp, m.weights(*MLP)),
    "MLP training step": m.training(m.mlp, m.weights(*MLP), m.tokens([256], 10)),
    "CNN": (m.cnn, m.weights(*CNN)),
    "CNN training step": m.training(m.cnn, m.weights(*CNN), m.tokens([32], 10)),
    "ResNet block": (
        m.resnet_block,
        m.weights(
            [4, 224, 224, 3], [7, 7, 3, 64], [3, 3, 64, 128], [3, 3, 128, 128], [1, 1, 64, 128]
        ),
    ),
    "U-Net": (
        m.unet,
        m.weights(
            [2, 128, 128, 3], [3, 3, 3, 64], [3, 3, 64, 128], [3, 3, 128, 64], [1, 1, 128, 1]
        ),
    ),
    "transformer": (m.transformer, [m.tokens([8, 128], 4000), *m.weights([4000, 256], *BLOCK)]),
    "vision transformer": (m.vision_transformer, m.weights([8, 64, 64, 3], [4, 4, 3, 256], *BLOCK)),
}

if __name__ == "__main__":
    programs = [
        (size, name, lower(function, inputs), list(map(pack, inputs)))
        for size, listed in (("large", LARGE), ("tiny", m.MODELS))
        for name, (function, inputs) in listed.items()
    ]
    Path(sys.argv[1]).write_bytes(pickle.dumps(programs))
