import { NOWHERE, type Cursor } from "./cursor";

/** Where a link leads that is not a hard one. A user-defined link has neither part. */
export interface Target {
  path?: string;
  file?: string;
}

export interface Link {
  name: string;
  /** NOWHERE where there is a target. */
  address: number;
  target?: Target;
}

export function isSoft(target: Target): target is { path: string } {
  return target.file === undefined && target.path !== undefined;
}

const HARD = 0;
const SOFT = 1;
const EXTERNAL = 64;

/** A large group's index holds the hash of each name, which guards the name against damage. */
export function readLink(cursor: Cursor, hash?: number): Link {
  cursor.version(1);
  const flags = cursor.u8();
  const type = flags & 8 ? cursor.u8() : HARD;
  const length = cursor.skip((flags & 4 ? 8 : 0) + (flags & 16 ? 1 : 0)).uint(1 << (flags & 3));
  if (hash !== undefined && cursor.hash(length) !== hash) {
    throw cursor.fault("a name differs from its entry in the group's index");
  }
  const name = cursor.text(length);
  if (name.includes("\0")) throw cursor.fault("a name has a zero byte in it");
  if (type === HARD) return { name, address: cursor.pointer() };
  const value = cursor.take(cursor.u16());
  const target: Target = {};
  if (type === SOFT) target.path = value.text(value.left);
  if (type === EXTERNAL) {
    target.file = value.skip(1).terminatedText() ?? "";
    target.path = value.terminatedText() ?? "";
  }
  return { name, address: NOWHERE, target };
}
