import os
from concurrent.futures import ProcessPoolExecutor


def run_replicates(one_replicate, seeds):
    """Call this under `if __name__ == "__main__":`."""
    cores = int(os.environ.get("SLURM_CPUS_PER_TASK", os.cpu_count()))
    with ProcessPoolExecutor(cores) as pool:
        return list(pool.map(one_replicate, seeds))
