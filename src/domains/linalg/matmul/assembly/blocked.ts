/**
 * Goto and van de Geijn's scheme. A block of B is packed to stay in the second-level cache, a strip
 * of A to stay in the first, and a tile of C is summed in registers.
 */
import { packColumns, packRows } from "./pack";
import { addTile, TILE_BYTES, TILE_ROWS } from "./tile";

/** In float64 a strip of A takes 24 KiB and a block of B 192, within the usual caches of 32 and 256. */
const DEPTH: usize = 1024;
const BLOCK_ROWS: usize = 171 * TILE_ROWS;
const BLOCK_ROW_BYTES: usize = 4 * TILE_BYTES;

const SPARE_TILE = memory.data(<i32>(TILE_ROWS * TILE_BYTES), 64);
export const SCRATCH_BYTES: usize = DEPTH * (BLOCK_ROW_BYTES + 8 * BLOCK_ROWS);

function addBlock<T>(
  a: usize,
  b: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  c: usize,
  stride: usize,
): void {
  const size = sizeof<T>();
  const width: usize = TILE_BYTES / size;
  for (let row: usize = 0; row < rows; row += TILE_ROWS) {
    const stripA = a + row * depth * size;
    for (let column: usize = 0; column < columns; column += width) {
      const stripB = b + column * depth * size;
      const tile = c + row * stride + column * size;
      if (row + TILE_ROWS <= rows && column + width <= columns) {
        addTile<T>(stripA, stripB, depth, tile, stride);
        continue;
      }
      memory.fill(SPARE_TILE, 0, TILE_ROWS * TILE_BYTES);
      addTile<T>(stripA, stripB, depth, SPARE_TILE, TILE_BYTES);
      for (let i: usize = 0; i < min(TILE_ROWS, rows - row); i++) {
        for (let j: usize = 0; j < min(width, columns - column); j++) {
          const at = tile + i * stride + j * size;
          store<T>(at, <T>(load<T>(at) + load<T>(SPARE_TILE + i * TILE_BYTES + j * size)));
        }
      }
    }
  }
}

/** C += A B. All are row-major. */
export function addProduct<T>(
  a: usize,
  b: usize,
  c: usize,
  m: usize,
  k: usize,
  n: usize,
  scratch: usize,
): void {
  const size = sizeof<T>();
  const stride = n * size;
  const blockColumns = BLOCK_ROW_BYTES / size;
  const packedB = scratch;
  const packedA = scratch + DEPTH * BLOCK_ROW_BYTES;
  for (let row: usize = 0; row < m; row += BLOCK_ROWS) {
    const rows = min(BLOCK_ROWS, m - row);
    for (let step: usize = 0; step < k; step += DEPTH) {
      const depth = min(DEPTH, k - step);
      packRows<T>(a + (row * k + step) * size, k * size, rows, depth, packedA);
      for (let column: usize = 0; column < n; column += blockColumns) {
        const columns = min(blockColumns, n - column);
        const blockB = b + step * stride + column * size;
        packColumns(blockB, stride, columns * size, depth, packedB);
        const blockC = c + row * stride + column * size;
        addBlock<T>(packedA, packedB, rows, columns, depth, blockC, stride);
      }
    }
  }
}
