import numba


def make_rate(constant):
    @numba.jit(nopython=True)  # slow: jit-compile
    def rate(amount):
        return -constant * amount

    return rate
