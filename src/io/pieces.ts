import type { Container } from "./container";

/** How a text file is cut up for workers. It depends on the file alone. */
export interface Pieces {
  container: Container;
  count: number;
  bytes: number;
}

/** Small files get small pieces, so that they spread over many workers too. */
const WANTED_PIECES = 64;
const MIN_BYTES = 2 ** 16;
/** Genotype text shrinks about 25-fold, so compressed pieces are smaller for the same work. */
const MAX_BYTES: Record<Container, number> = { plain: 2 ** 22, bgzf: 2 ** 19, gzip: 2 ** 18 };

export function cutIntoPieces(size: number, container: Container): Pieces {
  const even = Math.ceil(size / WANTED_PIECES);
  const bytes = Math.min(MAX_BYTES[container], Math.max(MIN_BYTES, even));
  return { container, bytes, count: Math.ceil(size / bytes) };
}
