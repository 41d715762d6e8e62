import posixpath

import h5py

source = "data.h5"
target = "data.fixed.h5"
path = "/"

with h5py.File(source, "r") as old, h5py.File(target, "w-", libver=("v110", "latest")) as new:
    config = old.id.get_mdc_config()
    config.max_size = 128 << 20
    old.id.set_mdc_config(config)
    # A copied group keeps its format, so those on the way to the wide one are made anew.
    groups = ["/"]
    for name in groups:
        group, copy = old[name], new.require_group(name)
        copy.attrs.update(group.attrs)
        for member in group:
            link = group.get(member, getlink=True)
            inner = posixpath.join(name, member)
            if not isinstance(link, h5py.HardLink):
                copy[member] = link
            elif f"{path}/".startswith(f"{inner}/"):
                groups.append(inner)
            else:
                group.copy(member, copy)
