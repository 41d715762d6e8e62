import type { Run } from "../../engine/run";
import { sniff } from "../../io/sniff";
import { withSource, type ByteSource } from "../../io/source";
import { fileError } from "../../report/input-error";
import type { StudyFile } from "../claims";
import type { Input } from "./answer";
import { formatOf, type Format } from "./formats";
import { readChromeTrace } from "./importers/chrome-trace";
import { readCpuProfile } from "./importers/cpuprofile";
import { readFolded } from "./importers/folded";
import { readPstats } from "./importers/pstats";
import { readPstatsText } from "./importers/pstats-text";
import { readSacct } from "./importers/sacct";
import { readSpeedscope } from "./importers/speedscope";
import { readStanProfile } from "./importers/stan";
import type { Profile } from "./profile";
import type { Params } from "./study";
import { answerOf, traceOf } from "./summarise";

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
export async function runStudy(
  run: Run,
  [{ ref }]: readonly StudyFile[],
  params: Params,
): Promise<void> {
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
  // Not published, since a draft would have the page draw it all twice. The engine's own caveats
  // are about its timings, and it made none.
  const { caveats } = profile;
  Object.assign(run.results, { input, answer: answerOf(profile), caveats, ...traceOf(profile) });
}
