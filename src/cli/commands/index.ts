import { setFlagsFromString } from "node:v8";
import { Command } from "@commander-js/extra-typings";
import { catalogueOf, isSlowToRead, READS_AT_ONCE } from "../../domains/hdf5/catalogue";
import { trackStage } from "../../engine/progress";
import { containerOf } from "../../io/container";
import { withSource } from "../../io/source";
import { printPiece } from "../print";
import { clearProgress, progressLine } from "../progress";
import { regularFile } from "../regular-file";

export const command = new Command("index")
  .summary("list every dataset of an HDF5 file, with its shape and type")
  .description(
    "Prints the path, shape and NumPy type of every dataset as CSV, in the order of h5py's visititems. It reads only metadata, in address order, so wide groups do not slow it.",
  )
  .argument("<file.h5>")
  .option("--json", "print one JSON array of {path, shape, dtype} instead")
  .action(async (path, { json }) => {
    // What reads a pipe or inflates a file is slow to load.
    const file = regularFile(path) ?? (await import("../files")).fileAt(path);
    // A path such as /dev/fd/3 would mean something else to another process.
    const canRerun = "path" in file && !/^\/(dev|proc)\//.test(file.path);
    if (canRerun && !process.env.UV_THREADPOOL_SIZE && isSlowToRead(file)) {
      const { rerunWithThreads } = await import("../read-threads");
      if (await rerunWithThreads(READS_AT_ONCE)) return;
    }
    // While V8's nursery is still small, it copies each window's rows again and again.
    setFlagsFromString("--semi-space-growth-factor=16");
    const isPlain = withSource(file, containerOf) === "plain";
    const plain = isPlain ? file : (await import("../../domains/hdf5/unpack")).unpacked(file);
    const parts = catalogueOf(plain, json ? "json" : "csv");
    const track = trackStage("Listing the datasets");
    const showProgress = progressLine();
    for await (const { text, fraction } of parts) {
      if (text && process.stdout.isTTY) clearProgress();
      if (text) await printPiece(text);
      showProgress(track(fraction));
    }
    clearProgress();
  });
