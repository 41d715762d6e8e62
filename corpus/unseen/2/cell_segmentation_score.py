"""Overlap between predicted and annotated tissue classes in a micrograph."""

import torch
from torch import Tensor

CLASSES = 4


def confusion(truth: Tensor, predicted: Tensor) -> Tensor:
    table = torch.zeros(CLASSES, CLASSES, dtype=torch.long)
    for y in range(truth.size(0)):  # slow: tiny-ops
        for x in range(truth.size(1)):  # slow: tiny-ops
            if truth[y, x] >= 0:  # slow: tiny-ops
                table[truth[y, x], predicted[y, x]] += 1  # slow: tiny-ops
    return table


gen = torch.Generator().manual_seed(126)
annotation = torch.randint(-1, CLASSES, (270, 270), generator=gen)
logits = torch.randn(CLASSES, 270, 270, generator=gen)
logits += 2.0 * (annotation == torch.arange(CLASSES).view(-1, 1, 1))

table = confusion(annotation, logits.argmax(0))
dice = 2 * table.diag() / (table.sum(0) + table.sum(1))
print("Dice:", [round(d, 5) for d in dice.tolist()])
