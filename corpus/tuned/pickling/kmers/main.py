from multiprocessing import Pool

from index import build_index, hits

if __name__ == "__main__":
    index = build_index(30_000)
    jobs = [(read, index, 5) for read in range(60)]
    with Pool(processes=2) as pool:
        counts = pool.starmap(hits, jobs, chunksize=1)  # slow: pickling
    print(sum(counts))
