import numba


@numba.njit(cache=True)  # later runs load it; NUMBA_CACHE_DIR says where from
def sum_of_squares(values):
    total = 0.0
    for value in values:
        total += value * value
    return total
