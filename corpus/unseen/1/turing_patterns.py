"""Gray-Scott spots on a periodic sheet of tissue."""

import numpy as np
from scipy.ndimage import laplace


def diffusion(field, coefficient):
    return coefficient * laplace(field, mode="wrap")


rng = np.random.default_rng(52)
u = np.ones((120, 120))
v = 0.02 * rng.random(u.shape)
u[50:70, 50:70] = 0.5
v[50:70, 50:70] = 0.25
feed, kill = 0.035, 0.062

for _ in range(3800):
    reaction = u * v * v
    u += diffusion(u, 0.16) - reaction + feed * (1 - u)
    v += diffusion(v, 0.08) + reaction - (feed + kill) * v

print(f"spots cover {np.mean(v > 0.2):.4f} of the sheet, mean u {u.mean():.6f}")
