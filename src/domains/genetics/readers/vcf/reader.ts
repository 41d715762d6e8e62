import type { Extent } from "../../../../io/piece-text";
import { LineFault, openPieces, type ReadContext, type Reader } from "../reader";
import type { VcfFile } from "./header";
import { VcfParser } from "./parser";

export { open } from "./header";

export function createReader(file: VcfFile, context: ReadContext): Reader {
  const [source, text] = openPieces(file, context.timer);
  const parser = new VcfParser(context, file.samples);

  return {
    async read(piece) {
      let extent: Extent | null = null;
      try {
        extent = await text.read(piece, (parts) => parser.write(parts));
        // A piece that can be read alone ends with a whole line, unless the file does not.
        const mayEndFile = file.splittable || piece === file.pieceCount - 1;
        const note = mayEndFile ? parser.endOfFile() : undefined;
        return { ...parser.endOfPiece(), extent, note };
      } catch (error) {
        parser.dropText();
        const counted = parser.endOfPiece();
        if (error instanceof LineFault) return { ...counted, extent, fault: error.message };
        throw error;
      }
    },
    close: source.close,
  };
}
