import time
from concurrent.futures import ThreadPoolExecutor


def read_sensor(channel):
    time.sleep(0.1)  # The instrument settles.
    return sum(k * channel % 7 for k in range(20_000))


with ThreadPoolExecutor(8) as pool:
    print(sum(pool.map(read_sensor, range(64))))
