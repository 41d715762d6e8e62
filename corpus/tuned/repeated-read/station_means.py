"""The mean rainfall at each station of a network."""

import csv
import random

random.seed(4)
with open("rain.csv", "w", newline="") as out:
    writer = csv.writer(out)
    writer.writerow(["station", "day", "mm"])
    writer.writerows(
        (f"S{station}", day, round(random.expovariate(0.4), 1))
        for day in range(100)
        for station in range(90)
    )


def mean_rain(path, station):
    with open(path, newline="") as handle:  # slow: repeated-read
        rows = list(csv.DictReader(handle))  # slow: repeated-read
    amounts = [float(row["mm"]) for row in rows if row["station"] == station]
    return sum(amounts) / len(amounts)


wettest = max((mean_rain("rain.csv", f"S{number}"), number) for number in range(90))
print(wettest)
