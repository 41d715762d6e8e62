"""The length of each subject's EEG. Long names stand in for a million subjects."""

import h5py
import numpy as np

subjects = [f"sub-{k:05d}" + "_task-rest" * 600 for k in range(6000)]
with h5py.File("cohort.h5", "w") as out:
    config = out.id.get_mdc_config()
    config.set_initial_size = True
    config.initial_size = config.min_size = config.max_size = 128 << 20
    out.id.set_mdc_config(config)
    template = out.create_group("template")
    template["eeg"] = np.zeros((4, 250))
    for subject in subjects:
        out[subject] = template

total = 0
with h5py.File("cohort.h5", "r") as f:
    for subject in subjects[::100]:
        total += f[subject]["eeg"].shape[1]  # slow: hdf5-lookups
print(total)
