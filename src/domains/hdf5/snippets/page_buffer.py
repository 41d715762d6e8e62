import h5py

target = "data.fixed.h5"

f = h5py.File(target, "r", page_buf_size=64 << 20)
