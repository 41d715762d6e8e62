from multiprocessing.pool import ThreadPool

import align

reads = ["".join("ACGT"[i * i // k % 4] for i in range(450)) for k in range(3, 17)]
pool = ThreadPool(4)  # slow: gil
distances = pool.starmap(align.edit_distance, [(reads[0], read) for read in reads])
pool.close()
print(distances)
