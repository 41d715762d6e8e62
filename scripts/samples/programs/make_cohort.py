"""Writes the input of eeg_lengths.py. Long names fill the heap as a million short ones would."""

import h5py

subjects = [f"sub-{number:05d}".ljust(1000, "_") for number in range(18_000)]
with h5py.File("cohort.h5", "w", libver="earliest") as f:
    # Every look-up is slow once the heap has outgrown the cache, those of a writer too.
    config = f.id.get_mdc_config()
    config.max_size = 128 << 20
    f.id.set_mdc_config(config)
    for number, subject in enumerate(subjects):
        f.create_group(subject).create_dataset("eeg", (64, 2000 + number % 997), "float32")

with open("participants.txt", "w") as listed:
    print(*subjects[::90], sep="\n", file=listed)
