from numba import njit


@njit
def escaped(side, most):
    count = 0
    for i in range(side):
        for j in range(side):
            c, z, n = complex(3 * i / side - 2, 2 * j / side - 1), 0j, 0
            while n < most and z.real * z.real + z.imag * z.imag < 4:
                z, n = z * z + c, n + 1
            count += n < most
    return count


print(escaped(1000, 1200))
