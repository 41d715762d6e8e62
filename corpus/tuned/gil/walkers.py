import random
import threading

distances = [0.0] * 3


def walk(k, steps):
    rng = random.Random(k)
    x = y = 0.0
    for _ in range(steps):
        x += rng.random() - 0.5
        y += rng.random() - 0.5
    distances[k] = (x * x + y * y) ** 0.5


walkers = [threading.Thread(target=walk, args=(k, 2_000_000)) for k in range(3)]  # slow: gil
for walker in walkers:
    walker.start()
for walker in walkers:
    walker.join()
print([round(distance, 3) for distance in distances])
