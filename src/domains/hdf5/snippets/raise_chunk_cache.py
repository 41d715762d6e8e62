import h5py

source = "data.h5"
path = "/data"
megabytes = 64
slots = 10007

f = h5py.File(source, "r", rdcc_nbytes=megabytes << 20, rdcc_nslots=slots)
dataset = f[path]  # Keep this variable: the cache lasts only while the dataset is open.
