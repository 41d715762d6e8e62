import contextlib
import posixpath

import h5py
import numpy as np
from h5py import h5a, h5d, h5o, h5p, h5r, h5s, h5t


def replace(
    original: h5py.Dataset, new: h5py.File, kind: h5t.TypeID, settings: h5p.PropDCID
) -> h5py.Dataset:
    """An empty dataset with the shape, attributes, names and references of the original."""
    old, address, names, attributes = original.file, h5o.get_info(original.id).addr, [], []

    def note(name: bytes, link: h5py.h5l.LinkInfo) -> None:
        if link.type == h5py.h5l.TYPE_HARD and link.u == address:
            names.append(posixpath.split(b"/" + name))

    old.id.links.visit(note, info=True)
    for name in original.attrs:
        attribute = new[original.name].attrs.get_id(name)
        stored, space = attribute.get_type(), attribute.get_space()
        raw = np.empty(attribute.shape or (), f"V{stored.get_size()}")
        if attribute.shape is not None:
            attribute.read(raw, stored)
        attributes.append((attribute.name, stored, space, raw))
        attribute.close()
    for group, name in names:
        new[group].id.unlink(name)  # First, so that its room is used again.
    copy = h5py.Dataset(h5d.create(new.id, None, kind, original.id.get_space(), settings))
    for group, name in names:
        new[group][name] = copy
    for group in {group for group, _ in names}:
        if old[group].id.get_create_plist().get_link_creation_order():
            for name in old[group]:  # Back into the order in which they were made.
                new[group].move(name, "moving aside")
                new[group].move("moving aside", name)
    if comment := old.id.get_comment(original.name.encode()):
        new.id.set_comment(original.name.encode(), comment)
    for name, stored, space, raw in attributes:
        attribute = h5a.create(copy.id, name, stored, space)
        if attribute.shape is not None:
            attribute.write(raw, stored)
    return copy


def redirect(original: h5py.Dataset, copy: h5py.Dataset) -> None:
    """Points references, such as those of dimension scales, at the copy."""

    def redirected(values: np.ndarray) -> bool:
        if values.dtype.names:
            return any([redirected(values[name]) for name in values.dtype.names])
        found = False
        for at, value in np.ndenumerate(values if values.dtype.hasobject else []):
            if isinstance(value, np.ndarray):
                found |= redirected(value)
            elif isinstance(value, h5py.Reference) and value:
                with contextlib.suppress(KeyError, ValueError):  # It may lead nowhere already.
                    if original.file[value] == original:
                        is_region = isinstance(value, h5py.RegionReference)
                        region = h5r.get_region(value, original.id) if is_region else None
                        values[at], found = h5r.create(copy.id, b".", value.typecode, region), True
        return found

    def visit(name: str, item: h5py.HLObject) -> None:
        for key in item.attrs:
            attribute = item.attrs.get_id(key)
            if attribute.shape is not None and attribute.get_type().detect_class(h5t.REFERENCE):
                attribute.read(values := np.empty(attribute.shape, attribute.dtype))
                if redirected(values):
                    copy.file[name].attrs.get_id(key).write(values)
        if isinstance(item, h5py.Dataset) and item.id.get_type().detect_class(h5t.REFERENCE):
            if item.size and redirected(values := item[...]):
                copy.file[name].id.write(h5s.ALL, h5s.ALL, values)

    visit("/", original.file)
    original.file.visititems(visit)
