import h5py

source = "data.h5"

f = h5py.File(source, "r")
config = f.id.get_mdc_config()
config.max_size = 128 << 20
f.id.set_mdc_config(config)
