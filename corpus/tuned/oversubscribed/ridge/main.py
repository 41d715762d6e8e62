import os
from concurrent.futures import ProcessPoolExecutor

from fit import error

if __name__ == "__main__":
    workers = 2 * os.cpu_count()
    executor = ProcessPoolExecutor(max_workers=workers)  # slow: oversubscribed
    errors = list(executor.map(error, range(2 * workers)))
    executor.shutdown()
    print(f"{min(errors[:4]):.4f}")
