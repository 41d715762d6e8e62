from concurrent.futures import ProcessPoolExecutor


def run_jobs(work, jobs, size_of, cores):
    """`size_of` need only guess a job's length. Results come in the order of `jobs`."""
    order = sorted(range(len(jobs)), key=lambda i: size_of(jobs[i]), reverse=True)
    with ProcessPoolExecutor(cores) as pool:
        futures = {i: pool.submit(work, jobs[i]) for i in order}
        return [futures[i].result() for i in range(len(jobs))]
