import numpy as np
from library import SpectralLibrary, write_library

write_library("library.h5", count=3000, bands=800)
library = SpectralLibrary("library.h5")
order = np.random.default_rng(2).permutation(3000)[:30]
peaks = [int(library.normalised(k).argmax()) for k in order]
print(sum(peaks))
