import type { Input } from "../../domains/profiles/answer";
import { formatOf, type Format } from "../../domains/profiles/formats";
import { readChromeTrace } from "../../domains/profiles/importers/chrome-trace";
import { readCpuProfile } from "../../domains/profiles/importers/cpuprofile";
import { readFolded } from "../../domains/profiles/importers/folded";
import { readPstats } from "../../domains/profiles/importers/pstats";
import { readPstatsText } from "../../domains/profiles/importers/pstats-text";
import { readSacct } from "../../domains/profiles/importers/sacct";
import { readSpeedscope } from "../../domains/profiles/importers/speedscope";
import { readStanProfile } from "../../domains/profiles/importers/stan";
import type { Profile } from "../../domains/profiles/profile";
import { answerOf, traceOf } from "../../domains/profiles/summarise";
import { sniff } from "../../io/sniff";
import { withSource, type ByteSource } from "../../io/source";
import { fileError } from "../../report/input-error";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

const IMPORTERS: Record<Format, (source: ByteSource, table?: number) => Profile> = {
  pstats: readPstats,
  "pstats-text": readPstatsText,
  folded: readFolded,
  speedscope: readSpeedscope,
  cpuprofile: readCpuProfile,
  "chrome-trace": readChromeTrace,
  "stan-profile": readStanProfile,
  sacct: readSacct,
};

/** In a browser every read is a round trip to another process, so few large ones are much quicker. */
const READ_AHEAD_BYTES = 2 ** 22;

function readingAhead(source: ByteSource, advance: (fraction: number) => void): ByteSource {
  let held = { from: 0, bytes: new Uint8Array(0) as Uint8Array };
  return {
    ...source,
    read(offset, length) {
      const end = Math.min(offset + length, source.size);
      if (offset < held.from || end > held.from + held.bytes.length) {
        advance(Math.min(1, offset / source.size));
        held = { from: offset, bytes: source.read(offset, Math.max(length, READ_AHEAD_BYTES)) };
      }
      return held.bytes.subarray(offset - held.from, offset - held.from + length);
    },
  };
}

/** One pass over one file, so the coordinating worker does it and no pool is started. */
export const runStudy: RunStudy<Parts> = async (run, [{ ref }], params) => {
  const format = formatOf(sniff(ref));
  if (!format) throw fileError(ref.name, null, "this is not a profile that whyslow reads.");
  const advance = run.stage("Reading the profile");
  const profile = withSource(ref, (source) =>
    IMPORTERS[format](readingAhead(source, advance), params.table),
  );
  if (profile.functions.length === 0 && !profile.details.gpu) {
    throw fileError(ref.name, null, "the profile holds no calls or samples. Record it again.");
  }
  run.stage("Looking for patterns");
  const input: Input = { file: ref.name, format, bytes: ref.size };
  // The engine's own caveats are about its timings, and it made none.
  return { input, answer: answerOf(profile), caveats: profile.caveats, ...traceOf(profile) };
};
