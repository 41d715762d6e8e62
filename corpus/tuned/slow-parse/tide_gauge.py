"""Mean sea level by hour of the day."""

from collections import defaultdict
from datetime import datetime

lines = [
    f"{1 + n % 28:02d}/{1 + n % 12:02d}/{1990 + n % 31} {n % 24:02d}:{n % 59:02d};{n % 97}"
    for n in range(5000)
]

levels = defaultdict(list)
for line in lines * 30:
    stamp, level = line.split(";")
    when = datetime.strptime(stamp, "%d/%m/%Y %H:%M")  # slow: slow-parse
    levels[when.hour].append(int(level))
print(max(sum(each) / len(each) for each in levels.values()))
