import h5py

paged = "data.fixed.h5"

f = h5py.File(paged, "r", page_buf_size=64 << 20)
