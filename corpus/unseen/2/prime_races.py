"""Chebyshev's bias: primes of the form 4k+3 against 4k+1, in separate ranges."""

import threading


class Census(threading.Thread):
    def __init__(self, low: int, high: int) -> None:
        super().__init__()
        self.low, self.high = low, high
        self.tally = {1: 0, 3: 0}

    def run(self) -> None:
        for n in range(self.low | 1, self.high, 2):  # slow: gil
            d = 3
            while d * d <= n and n % d:  # slow: gil
                d += 2  # slow: gil
            if d * d > n:
                self.tally[n % 4] += 1


workers = [Census(low, low + 110_000) for low in range(1_000_000, 1_440_000, 110_000)]
for worker in workers:  # slow: gil
    worker.start()  # slow: gil
for worker in workers:  # slow: gil
    worker.join()  # slow: gil
print("lead of 4k+3:", [w.tally[3] - w.tally[1] for w in workers])
