import torch


def losses(step, batches):
    kept = [step(batch).detach() for batch in batches]  # No .item() in the loop.
    return torch.stack(kept).tolist()
