"""A table of responses, one row for each dose."""

import math

from pandas import DataFrame, concat


def respond(doses):
    table = DataFrame({"dose": [0.0], "effect": [0.0]})
    for dose in doses:
        row = DataFrame({"dose": [dose], "effect": [1 - math.exp(-dose / 9)]})
        table = concat([table, row], ignore_index=True)  # slow: growing-array
    return table


results = respond([step / 100 for step in range(1, 5000)])
print(len(results), round(results["effect"].mean(), 6))
