import numba as nb


def orbit(r, steps):
    x = 0.2
    for _ in range(steps):
        x = r * x * (1 - x)
    return x


ends = []
for k in range(25):
    fast = nb.njit(orbit)  # slow: jit-compile
    ends.append(fast(2.5 + k / 60, 1000))
print(f"{sum(ends):.6f}")
