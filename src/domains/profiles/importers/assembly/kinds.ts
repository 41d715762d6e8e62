/** Numbers the different texts that remain of events once some stretches are left out. */

const MOST_KINDS = 1 << 16;
const SLOTS: u32 = 2 * MOST_KINDS;
const MOST_BYTES: usize = 1 << 23;
/** A kind is stored as its number, its length and its text. */
const HEADER: usize = 8;

/** A hash table of the kinds' addresses. */
const slots = heap.alloc(4 * SLOTS);
/** With room for one more event than the limit allows. */
const stored = heap.alloc(MOST_BYTES + (1 << 18));
let count = 0;
/** The current kind is put together where it will stay if it is new. */
let current = stored;
let end: usize = 0;
let keptFrom: usize = 0;

export function beginKind(at: usize): void {
  end = current + HEADER;
  keptFrom = at;
}

export function leaveOut(from: usize, to: usize): void {
  const length = from - keptFrom;
  for (let at: usize = 0; at < length; at += 16) v128.store(end + at, v128.load(keptFrom + at));
  end += length;
  keptFrom = to;
}

function isCurrent(kind: usize): bool {
  if (load<u32>(kind, 4) != load<u32>(current, 4)) return false;
  for (let at = current + HEADER; at < end; at += 8)
    if (load<u64>(at) != load<u64>(kind + (at - current))) return false;
  return true;
}

/** The kind's number, or -1 if it is new and the table is full. */
export function endKind(at: usize): i32 {
  leaveOut(at, at);
  store<u64>(end, 0);
  store<u32>(current, end - current, 4);
  let hash: u64 = 0;
  for (let word = current + HEADER; word < end; word += 8)
    hash = (rotl<u64>(hash, 29) ^ load<u64>(word)) * 0x1e3779b97f4a7d;
  let slot = <u32>(hash >> 36) % SLOTS;
  for (; load<u32>(slots + 4 * slot); slot = (slot + 1) % SLOTS) {
    const kind = load<u32>(slots + 4 * slot);
    if (isCurrent(kind)) return load<i32>(kind);
  }
  if (count == MOST_KINDS || end - stored > MOST_BYTES) return -1;
  store<u32>(slots + 4 * slot, current);
  store<i32>(current, count);
  current = (end + 7) & ~7;
  return count++;
}
