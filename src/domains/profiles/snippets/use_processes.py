from concurrent.futures import ProcessPoolExecutor


def run_all(work, items, workers):
    """Define work at the top of a module, and call this under if __name__ == "__main__"."""
    with ProcessPoolExecutor(workers) as pool:  # was ThreadPoolExecutor
        return list(pool.map(work, items))
