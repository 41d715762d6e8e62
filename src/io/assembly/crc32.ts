/**
 * CRC-32 with vector XORs alone, since WASM has no carry-less multiply.
 *
 * x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the CRC polynomial, and stays one with x
 * replaced by x^128. So a 16-byte word can be dropped once it has been XORed into the words 145,
 * 183, 211 and 300 places on. That leaves at most 300 words for the usual table method.
 */
const SPAN: usize = 300 * 16;
const TABLE = memory.data(16 * 256 * 4, 16);

for (let byte: u32 = 0; byte < 256; byte++) {
  let crc = byte;
  for (let slice: u32 = 0; slice < 16; slice++) {
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    store<u32>(TABLE + (slice * 256 + byte) * 4, crc);
  }
}

/** What four bytes add to the CRC, if `after` more follow them. */
function ofFour(bytes: u32, after: usize): u32 {
  const table = TABLE + 1024 * after;
  return (
    load<u32>(table + (bytes & 255) * 4, 3072) ^
    load<u32>(table + ((bytes >>> 8) & 255) * 4, 2048) ^
    load<u32>(table + ((bytes >>> 16) & 255) * 4, 1024) ^
    load<u32>(table + (bytes >>> 24) * 4)
  );
}

function byTable(crc: u32, from: usize, to: usize): u32 {
  for (; from + 4 <= to; from += 4) crc = ofFour(crc ^ load<u32>(from), 0);
  for (; from < to; from++)
    crc = (crc >>> 8) ^ load<u32>(TABLE + ((crc ^ load<u8>(from)) & 255) * 4);
  return crc;
}

/** What earlier words pass on to the one at `at`. */
function passedOn(at: usize): v128 {
  const earlier = at - SPAN;
  const far = v128.xor(v128.load(earlier), v128.load(earlier, 89 * 16));
  return v128.xor(far, v128.xor(v128.load(earlier, 117 * 16), v128.load(earlier, 155 * 16)));
}

/** `scratch` is as long as the data, and the SPAN bytes before it must be zero. */
export function crc32(data: usize, length: usize, scratch: usize): u32 {
  const end = data + length;
  if (length < 2 * SPAN) return ~byTable(u32.MAX_VALUE, data, end);

  const words = data + (length & ~15);
  v128.store(scratch, v128.xor(v128.load(data), i32x4(-1, 0, 0, 0)));
  let at = scratch + 16;
  for (data += 16; data < words - SPAN; data += 16, at += 16) {
    v128.store(at, v128.xor(v128.load(data), inline.always(passedOn(at))));
  }

  // The last words stay, so they pass nothing on.
  let crc: u32 = 0;
  for (; data < words; data += 16, at += 16) {
    v128.store(at, v128.xor(v128.load(data), inline.always(passedOn(at))));
    crc =
      inline.always(ofFour(crc ^ load<u32>(at), 12)) ^
      (inline.always(ofFour(load<u32>(at, 4), 8)) ^
        inline.always(ofFour(load<u32>(at, 8), 4)) ^
        inline.always(ofFour(load<u32>(at, 12), 0)));
    v128.store(at, i32x4.splat(0));
  }
  return ~byTable(crc, data, end);
}
