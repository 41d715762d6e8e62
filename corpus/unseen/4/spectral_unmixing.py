"""Non-negative factorisation of a Raman map."""

import torch as th

PIXELS, SHIFTS, COMPONENTS = 4000, 900, 48


def refine(data: th.Tensor, w: th.Tensor, h: th.Tensor) -> None:
    h *= (w.T @ data) / ((w.T @ w) @ h + 1e-9)
    w *= (data @ h.T) / (w @ (h @ h.T) + 1e-9)


th.manual_seed(437)
data = th.rand(PIXELS, COMPONENTS) ** 4 @ th.rand(COMPONENTS, SHIFTS) ** 6
w, h = th.rand(PIXELS, COMPONENTS), th.rand(COMPONENTS, SHIFTS)

sweeps = 0
while sweeps < 100:
    refine(data, w, h)
    sweeps += 1
print(f"relative residual {(data - w @ h).norm() / data.norm():.4f}")
