def build_index(size):
    return {f"{k * 7919 % 1_000_003:07d}": k for k in range(size)}


def hits(read, index, width):
    return sum(f"{read * 1000 + k * width:07d}" in index for k in range(200))
