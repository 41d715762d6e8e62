"""Standardise reaction times within each participant and estimate interference."""

import numpy as np
from pandas import DataFrame


def experiment(people: int, trials: int) -> DataFrame:
    rng = np.random.default_rng(123)
    person = np.repeat(np.arange(people), trials)
    conflict = rng.random(person.size) < 0.5
    rt = rng.normal(600, 70, people)[person] + 55 * conflict + rng.exponential(90, person.size)
    return DataFrame({"person": person, "conflict": conflict, "rt": rt})


data = experiment(people=6500, trials=24)
data["z"] = (
    data.groupby("person")["rt"]  # slow: tiny-calls
    .transform(lambda rt: (rt - rt.mean()) / rt.std())  # slow: tiny-calls
    .clip(-3, 3)
)
effect = data.groupby("conflict")["z"].mean()
print(f"interference {effect[True] - effect[False]:.6f} standard deviations")
