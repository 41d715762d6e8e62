import torch


@torch.no_grad()
def predict(model, inputs, batch_size=1024):
    """A batch costs the same launches however large it is."""
    return torch.cat([model(batch) for batch in inputs.split(batch_size)])
