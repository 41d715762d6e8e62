import { atByte, type ByteSource } from "../../../io/source";
import { formatCount } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { SIGNATURE, superblockOffsets } from "../signature";
import { Cursor, NOWHERE, type Geometry } from "./cursor";

export interface Superblock extends Geometry {
  root: number;
  /** The object header that holds file-wide settings. */
  extension: number;
  /** A writer has the file open, or died before closing it. */
  unclosed: boolean;
}

const LONGEST_SUPERBLOCK = 100;

function truncated({ name, size }: Geometry, expected: string): Error {
  const cause = `the file is truncated: it ends here, ${expected}. Copy or download it again.`;
  return fileError(name, atByte(size), cause);
}

function locate(source: ByteSource): Cursor {
  const { name, size } = source;
  for (const base of superblockOffsets(size)) {
    const bytes = source.read(base, Math.min(LONGEST_SUPERBLOCK, size - base));
    const file = { name, size, base, addressBytes: 8, lengthBytes: 8 };
    const cursor = new Cursor(file, bytes, base, 0, bytes.length, "the superblock");
    if (!cursor.startsWith(SIGNATURE)) continue;
    if (bytes.length < LONGEST_SUPERBLOCK) throw truncated(file, "before its root group");
    return cursor.skip(SIGNATURE.length);
  }
  throw fileError(name, atByte(0), "this is not an HDF5 file: it lacks the signature.");
}

export function readSuperblock(source: ByteSource): Superblock {
  const cursor = locate(source);
  const { file } = cursor;
  const version = cursor.version(0, 3);
  const isOld = version < 2;
  file.addressBytes = cursor.skip(isOld ? 4 : 0).u8();
  file.lengthBytes = cursor.u8();
  if (![file.addressBytes, file.lengthBytes].every((width) => [2, 4, 8].includes(width))) {
    throw cursor.fault("the superblock gives an impossible size for addresses");
  }
  const flags = cursor.u8();
  if (isOld) cursor.skip(version === 0 ? 8 : 12);

  // A user block may have been put in front later, so the stored base need not be the real one.
  const storedBase = cursor.uint(file.addressBytes);
  const extension = cursor.take(file.addressBytes);
  const end = cursor.uint(file.addressBytes) - storedBase + file.base;
  const driver = isOld && cursor.take(file.addressBytes);
  const root = cursor.skip(isOld ? file.lengthBytes : 0).take(file.addressBytes);
  if (!isOld) cursor.verify(file.base);
  if (driver && driver.address() !== NOWHERE) {
    const cause = "this is one part of a family or split HDF5 file. Join the parts with h5repack.";
    throw fileError(file.name, atByte(file.base), cause);
  }
  if (end > file.size) throw truncated(file, `but its superblock says ${formatCount(end)} bytes`);
  return {
    ...file,
    root: root.pointer(),
    extension: isOld ? NOWHERE : extension.address(),
    unclosed: version === 3 && (flags & 0b101) !== 0,
  };
}
