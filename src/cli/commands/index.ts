import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { printable } from "../../document/terminal";
import { catalogue } from "../../domains/hdf5/catalogue";
import { MetadataFile } from "../../domains/hdf5/format/file";
import { openOverlapped, unpacked } from "../../domains/hdf5/format/source";
import { trackStage } from "../../engine/progress";
import { InputError } from "../../report/input-error";
import { command } from "../command";
import { fileAt } from "../files";
import { clearProgress, progressLine } from "../progress";

const USAGE = "index FILE.h5 [--json]";

async function write(text: string): Promise<void> {
  if (process.stdout.isTTY) {
    clearProgress();
    text = text.split("\n").map(printable).join("\n");
  }
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export default command({
  summary: "list every dataset of an HDF5 file, with its shape and type",
  usage: USAGE,
  about:
    "Prints the path, shape and NumPy type of every dataset as CSV, in the order of h5py's visititems.\nIt reads only metadata, in address order, so wide groups do not slow it.",
  options: { json: { help: "print one JSON array of {path, shape, dtype} instead" } },
  async run(operands, { json }) {
    if (operands.length !== 1) throw new InputError(`Name one HDF5 file: whyslow ${USAGE}`);
    // While V8's nursery is still small, it copies each window's rows again and again.
    setFlagsFromString("--semi-space-growth-factor=16");
    const source = openOverlapped(unpacked(fileAt(operands[0])));
    const track = trackStage("Listing the datasets");
    const showProgress = progressLine();
    try {
      const parts = catalogue(new MetadataFile(source), json ? "json" : "csv");
      for await (const { text, fraction } of parts) {
        if (text) await write(text);
        showProgress(track(fraction));
      }
      clearProgress();
    } finally {
      source.close();
    }
  },
});
