"""Fills every table of the recorder for as long as it is told: stacks, arguments, files and code.

It mostly sleeps, so that it can run for hours beside other work. It prints its peak memory in MB.
"""

import random
import resource
import sys
import tempfile
import time
from pathlib import Path


def left(depth: int, key: float) -> float:
    return sum(range(300)) + key if depth == 0 else random.choice(STEPS)(depth - 1, key)


def right(depth: int, key: float) -> float:
    return sum(range(600)) - key if depth == 0 else random.choice(STEPS)(depth - 1, key)


STEPS = (left, right)

end = time.monotonic() + float(sys.argv[1])
with tempfile.TemporaryDirectory() as folder:
    while time.monotonic() < end:
        for _ in range(50):
            left(random.randrange(40), random.random())
        exec(compile(f"value = {random.random()}", f"<made {random.random()}>", "exec"))
        path = Path(folder, str(random.random()))
        path.write_text("x")
        path.unlink()
        time.sleep(0.1)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)
