def row_distances(x, y):
    # Not: for i in range(len(x)): out[i] = ((x[i] - y[i]) ** 2).sum()
    return ((x - y) ** 2).sum(dim=1)
