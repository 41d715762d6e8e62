from numba import njit


@njit
def integrate(rate, amount, steps):
    for _ in range(steps):
        amount += 1e-3 * rate(amount)
    return amount
