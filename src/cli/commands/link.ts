import { Command } from "@commander-js/extra-typings";
import { quote } from "../../report/format";
import { InputError } from "../../report/input-error";
import { omissionsOf } from "../../session/links/omissions";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import { loadStudy } from "../../studies/table";
import { localAddress } from "../address";
import { readReport } from "../read-report";

export const command = new Command("link")
  .summary("turn a saved Report into a permalink")
  .description(
    "Prints a permalink. It holds aggregates and timings, never genotypes or the names of files or samples.",
  )
  .argument("<report>", "a saved Report")
  .option("--short", "under 4,000 characters: no timeline, and a pruned flame graph")
  .option("--source", "add a recorded program's source text, diffs and patch")
  .option(
    "--base <url>",
    "the copy of the app to open it in; by default $WHYSLOW_URL, else this machine's",
  )
  .action(async (path, { short, source, base = process.env.WHYSLOW_URL || localAddress() }) => {
    if (!/^https?:\/\//.test(base) || !URL.canParse(base)) {
      throw new InputError(
        `The app's address must begin with http:// or https://, unlike ${quote(base)}.`,
      );
    }
    const link = new URL(base);
    link.hash = await linkFragment(
      await readReport(path),
      short ? "short" : "full",
      {},
      { source },
    );
    console.log(link.href);
    if (!source) return;
    const results = await openLink(link.href);
    const study = await loadStudy(results.study);
    for (const omission of omissionsOf({ results, study }, {})) console.error(omission);
  });
