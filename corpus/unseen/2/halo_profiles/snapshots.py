import h5py


def populate(name):
    with h5py.File(name, "w") as box:
        box.create_group("Parameters/Cosmology").attrs["HubbleParam"] = 0.68
        for s in range(8):
            box.create_group(f"Snapshots/{s:03d}/Header").attrs["Time"] = (s + 1) / 8


class Simulation:
    def __init__(self, box):
        self.box = box

    def dynamical_time(self, snap, overdensity):
        a = self.box[f"Snapshots/{snap:03d}/Header"].attrs["Time"]  # slow: hdf5-lookups
        h = self.box["Parameters/Cosmology"].attrs["HubbleParam"]  # slow: hdf5-lookups
        return 9.78 / h * (2 * a**3 / overdensity) ** 0.5
