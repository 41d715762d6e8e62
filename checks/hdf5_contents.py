"""All that a reader can learn from an HDF5 file, to compare two; and a file that has all of it."""

import h5py
import numpy as np
from h5py import h5a, h5d, h5l, h5o, h5r, h5s, h5t


def differences(before: str, after: str) -> set[str]:
    """Such as "/a/b: maxshape"."""
    old, new = contents(before), contents(after)
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}


def contents(name: str) -> dict[str, object]:
    found, first_names = {}, {}
    with h5py.File(name, "r") as f:
        config = f.id.get_mdc_config()
        config.max_size = 128 << 20
        f.id.set_mdc_config(config)
        with open(name, "rb") as raw:
            found["/: user block"] = raw.read(f.userblock_size)
        links = []
        f.id.links.visit(
            lambda path, link: links.append((b"/" + path, link.type, link.u)), info=True
        )
        first_names[h5o.get_info(f["/"].id).addr] = b"/"
        for path, kind, address in sorted(links):
            leads_to = (
                first_names.setdefault(address, path)
                if kind == h5l.TYPE_HARD
                else f.id.links.get_val(path)
            )
            found[f"{path.decode()}: link"] = kind, leads_to
        for path in first_names.values():
            facts = describe(f[path], first_names)
            found |= {f"{path.decode()}: {what}": value for what, value in facts.items()}
    return found


def describe(item: h5py.HLObject, names: dict[int, bytes]) -> dict[str, object]:
    def resolved(value):
        if isinstance(value, h5py.Reference):
            try:
                target = names.get(h5o.get_info(item.file[value].id).addr, "unnamed")
            except (KeyError, ValueError, OSError, RuntimeError):
                return "nowhere"
            region = isinstance(value, h5py.RegionReference) and h5r.get_region(value, item.id)
            return target, region and (region.get_select_bounds(), region.get_select_npoints())
        if isinstance(value, np.ndarray | np.void) and value.dtype.hasobject:
            parts = [value[name] for name in value.dtype.names] if value.dtype.names else value.flat
            return [resolved(part) for part in parts]
        return value.tobytes() if isinstance(value, np.ndarray | np.generic) else value

    def stored(holder, read_raw, read):
        kind = holder.get_type()
        named = kind.committed() and names.get(h5o.get_info(kind).addr)
        facts = {"type": (kind.copy(), named, encodings(kind)), "shape": holder.shape}
        if holder.shape is None or 0 in holder.shape:
            return facts
        if (
            kind.detect_class(h5t.REFERENCE)
            or kind.detect_class(h5t.VLEN)
            or None in encodings(kind)
        ):
            return facts | {"values": resolved(read())}
        read_raw(raw := np.zeros(holder.shape, f"V{kind.get_size()}"), kind)
        return facts | {"values": raw.tobytes()}

    facts = {
        "attributes": list(item.attrs),
        "comment": item.file.id.get_comment(item.name.encode()),
    }
    for name in item.attrs:
        attribute = item.attrs.get_id(name)
        facts[f"attribute {name}"] = stored(
            attribute, attribute.read, lambda name=name: item.attrs[name]
        )
    if isinstance(item, h5py.Group):
        facts["members"] = list(item)
    if isinstance(item, h5py.Dataset):
        facts |= stored(
            item.id, lambda raw, kind: item.id.read(h5s.ALL, h5s.ALL, raw, kind), lambda: item[...]
        )
        settings = item.id.get_create_plist()
        is_filled = settings.fill_value_defined() == h5d.FILL_VALUE_USER_DEFINED
        facts |= {
            "maxshape": item.maxshape,
            "chunks": item.chunks,
            "filters": [settings.get_filter(at)[0] for at in range(settings.get_nfilters())],
            "fill value": is_filled and resolved(item.fillvalue),
        }
    return facts


def encodings(kind: h5t.TypeID) -> list[int | None]:
    """Of the strings in a type, which H5Tequal may ignore. None follows one of variable length."""
    if isinstance(kind, h5t.TypeStringID):
        return [kind.get_cset(), *[None] * kind.is_variable_str()]
    if isinstance(kind, h5t.TypeCompoundID):
        return [
            each
            for at in range(kind.get_nmembers())
            for each in encodings(kind.get_member_type(at))
        ]
    return encodings(kind.get_super()) if isinstance(kind, h5t.TypeArrayID) else []


def entangle(f: h5py.File, path: str, records: bool = True) -> None:
    """Ties the object at `path` to the rest of the file in every way that HDF5 has."""
    item = f[path]
    f["named type"] = np.dtype([("a", ">i2"), ("b", "f8")])
    item.attrs.update(
        {"unit": "µV", "none": h5py.Empty("f4"), "names": ["Zürich", "b"], "flag": True}
    )
    item.attrs.create("typed", np.zeros(2, f["named type"].dtype), dtype=f["named type"])
    f.id.set_comment(item.name.encode(), b"a comment")
    item.attrs["itself"] = item.ref
    # Full to the last byte, which a round trip through NumPy would cut off.
    full = h5t.C_S1.copy()
    full.set_size(3)
    h5a.create(item.id, b"full", full, h5s.create(h5s.SCALAR)).write(np.array(b"abc"), full)
    ties = f.create_group("ties", track_order=True)
    ties["z"], ties["second name"], ties["a"] = [1, 2], item, h5py.SoftLink(item.name)
    ties["broken"], ties["outside"] = h5py.SoftLink("/no"), h5py.ExternalLink("other.h5", "/d")
    ties["circle"] = ties
    f.attrs["main"] = item.ref
    ties["references"] = np.array([item.ref, ties.ref, h5py.Reference()], h5py.ref_dtype)
    if records:
        ties["records"] = np.array([(7, item.ref)], [("start", "i4"), ("series", h5py.ref_dtype)])
    if isinstance(item, h5py.Dataset):
        ties["regions"] = np.array([item.regionref[1:3]], h5py.regionref_dtype)
        ties["time"] = np.arange(len(item), dtype="f4")
        ties["time"].make_scale("time")
        item.dims[0].attach_scale(ties["time"])
        item.dims[0].label = "t"
