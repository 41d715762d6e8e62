import { gzipSync } from "node:zlib";

const GZIP_HEADER_BYTES = 10;
const HEADER = [0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 0xff, 6, 0, 0x42, 0x43, 2, 0, 0, 0];

function block(bytes) {
  const whole = Buffer.concat([Buffer.from(HEADER), gzipSync(bytes).subarray(GZIP_HEADER_BYTES)]);
  whole.writeUInt16LE(whole.length - 1, 16);
  return whole;
}

/** The blocks of a BGZF file, ending with the empty one that marks its end. */
export function bgzfBlocks(content, blockBytes = 65_280) {
  const bytes = Buffer.from(content);
  const count = Math.ceil(bytes.length / blockBytes) + 1;
  return Array.from({ length: count }, (_, i) =>
    block(bytes.subarray(i * blockBytes, (i + 1) * blockBytes)),
  );
}

export function bgzf(content, blockBytes) {
  return Buffer.concat(bgzfBlocks(content, blockBytes));
}
