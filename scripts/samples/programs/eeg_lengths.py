"""How long the subjects' EEGs are. It reads only shapes. make_cohort.py writes its input."""

import h5py


def eeg_lengths(path, subjects):
    lengths = []
    with h5py.File(path, "r") as f:
        for subject in subjects:
            lengths.append(f[subject]["eeg"].shape[1])
    return lengths


with open("participants.txt") as listed:
    participants = listed.read().split()

lengths = eeg_lengths("cohort.h5", participants)
print(f"{len(lengths)} subjects, of {min(lengths)} to {max(lengths)} samples")
