/**
 * Goto and van de Geijn's scheme. A block of B is packed to stay in the second-level cache, a strip
 * of A to stay in the first, and a tile of C is summed in registers.
 */
import { pack } from "./pack";
import { addTile, TILE_ROWS } from "./tile";

const DEPTH: usize = 1024;
const BLOCK_ROWS: usize = 512;
const BLOCK_ROW_BYTES: usize = 256;

const SPARE_TILE = memory.data(<i32>TILE_ROWS * 32, 64);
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
  const width: usize = 32 / size;
  for (let row: usize = 0; row < rows; row += TILE_ROWS) {
    const stripA = a + row * depth * size;
    for (let column: usize = 0; column < columns; column += width) {
      const stripB = b + column * depth * size;
      const tile = c + row * stride + column * size;
      if (row + TILE_ROWS <= rows && column + width <= columns) {
        addTile<T>(stripA, stripB, depth, tile, stride);
        continue;
      }
      memory.fill(SPARE_TILE, 0, TILE_ROWS * 32);
      addTile<T>(stripA, stripB, depth, SPARE_TILE, 32);
      for (let i: usize = 0; i < min(TILE_ROWS, rows - row); i++) {
        for (let j: usize = 0; j < min(width, columns - column); j++) {
          const at = tile + i * stride + j * size;
          store<T>(at, <T>(load<T>(at) + load<T>(SPARE_TILE + i * 32 + j * size)));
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
      pack<T>(a + (row * k + step) * size, k * size, size, rows, depth, TILE_ROWS, packedA);
      for (let column: usize = 0; column < n; column += blockColumns) {
        const columns = min(blockColumns, n - column);
        const blockB = b + step * stride + column * size;
        pack<T>(blockB, size, stride, columns, depth, 32 / size, packedB);
        const blockC = c + row * stride + column * size;
        addBlock<T>(packedA, packedB, rows, columns, depth, blockC, stride);
      }
    }
  }
}
