"""Five-point finite volumes with a leaky confining bed."""

from scipy import sparse


def conductance_matrix(trans, side, leakage=0.01):
    size = side * side
    matrix = sparse.csr_matrix((size, size))  # slow: sparse-format
    for cell in range(size):  # slow: sparse-format
        row, col = divmod(cell, side)
        total = leakage
        for dr, dc in ((0, 1), (0, -1), (1, 0), (-1, 0)):  # slow: sparse-format
            if 0 <= row + dr < side and 0 <= col + dc < side:
                other = cell + dr * side + dc
                link = 2 / (1 / trans[cell] + 1 / trans[other])
                matrix[cell, other] = -link  # slow: sparse-format
                total += link
        matrix[cell, cell] = total  # slow: sparse-format
    return matrix
