def predictions(x, steps, device):
    x = x.to(device)  # Once. Not (x * scale).to(device) at every step.
    return [x @ (weights * scale) for weights, scale in steps]
