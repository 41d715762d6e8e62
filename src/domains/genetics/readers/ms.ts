/** ms output. Replicates are read as the unlinked contigs of one data set. */
import { openSource, withSource, type FileRef } from "../../../io/source";
import { msReplicates, readMsHeader, type MsHeader, type MsReplicate } from "../ms/ms";
import type { PopulationMap } from "../populations/map";
import { DEFAULT_OUTGROUP } from "../populations/names";
import { LociBuilder } from "./loci-builder";
import { checkNumbering } from "./matrix/axes";
import {
  cutFile,
  numbered,
  type Hints,
  type ReadContext,
  type Reader,
  type StreamedFile,
} from "./reader";
import { HaplotypeWriter } from "./row-writers";

export interface MsFile extends StreamedFile {
  format: "ms";
  header: MsHeader;
  /** Of each replicate, in bases. */
  length: number | null;
}

const STRETCH_SITES = 8192;

/** The last population that has haplotypes is the outgroup. */
function populationsOf(sizes: readonly number[]): PopulationMap {
  const sampled = sizes.filter((size) => size > 0);
  const names = sampled.flatMap((size, index) =>
    Array.from({ length: size }, () =>
      index === sampled.length - 1 ? DEFAULT_OUTGROUP : `P${index + 1}`,
    ),
  );
  return new Map(names.map((name, haplotype) => [String(haplotype), name]));
}

export function open(ref: FileRef, hints: Hints): MsFile {
  return withSource(ref, (source) => {
    const header = readMsHeader(source);
    const { command, haplotypes, splittable } = header;
    checkNumbering(ref.name, hints.mapped, haplotypes);

    const shared = hints.alone && hints.length ? hints.length / (command?.replicates || 1) : null;
    const length = command?.length ?? (shared && Math.ceil(shared));
    return {
      format: "ms",
      ref,
      description: "ms output",
      samples: numbered(haplotypes),
      populations: command?.populations ? populationsOf(command.populations) : undefined,
      alleleOne: "derived",
      positions: length === null ? null : "own",
      ...cutFile(source, !splittable),
      header,
      length,
    };
  });
}

export function createReader(file: MsFile, context: ReadContext): Reader {
  const { timer } = context;
  const { header, length } = file;
  const source = openSource(file.ref);
  const loci = new LociBuilder();

  function pack({ sites, alleles, stride }: MsReplicate): void {
    for (let first = 0; first < sites; first += STRETCH_SITES) {
      const count = Math.min(STRETCH_SITES, sites - first);
      new HaplotypeWriter(context, header.haplotypes, count).writeAll(
        alleles.subarray(first),
        stride,
      );
    }
  }

  function locate(replicate: MsReplicate, name: string, bases: number): void {
    const written = replicate.positions();
    // Some programs write bases where ms writes fractions.
    const scale = written.some((position) => position > 1) ? 1 : bases;
    for (const position of written)
      loci.add(name, Math.min(bases, Math.floor(position * scale) + 1));
  }

  return {
    read(piece) {
      const { bytes } = file.pieces;
      const range = file.splittable ? { from: piece * bytes, to: (piece + 1) * bytes } : undefined;
      const all = msReplicates(source, header, range);
      let replicates = 0;
      for (let next; !(next = timer.span("read and parse", () => all.next())).done; replicates++) {
        pack(next.value);
        if (context.withLoci && length !== null) locate(next.value, String(replicates), length);
      }
      return { replicates, loci: loci.take() };
    },
    close: source.close,
  };
}
