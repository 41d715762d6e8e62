import os
from concurrent.futures import ProcessPoolExecutor


def run_replicates(one_replicate, seeds):
    """Call this under `if __name__ == "__main__":`."""
    # os.cpu_count() counts the whole node, not the cores that a job was given.
    mine = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ProcessPoolExecutor(int(os.environ.get("SLURM_CPUS_PER_TASK", mine))) as pool:
        return list(pool.map(one_replicate, seeds))
