from functools import cache


@cache  # arguments must be hashable, and the result must depend on them alone
def paths(rows, columns):
    return 1 if rows == 0 or columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)
