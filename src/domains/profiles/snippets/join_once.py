import numpy as np


def collect(make_row, count):
    # Before: table = np.vstack([table, make_row(i)]) in a loop, which copies all earlier rows
    rows = [make_row(i) for i in range(count)]
    return np.vstack(rows)  # with pandas: pd.DataFrame(rows), or one pd.concat(rows)
