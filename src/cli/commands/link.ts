import { quote } from "../../report/format";
import { InputError } from "../../report/input-error";
import { linkFragment } from "../../session/links/share";
import { localAddress } from "../address";
import { command } from "../command";
import { onlyOperand, readReport } from "../read-report";

const usage = "link REPORT.json [--short] [--base URL]";

export default command({
  summary: "turn a saved Report into a permalink",
  usage,
  about:
    "Prints a permalink. It holds aggregates and timings, never genotypes or the names of files or samples.",
  options: {
    short: { help: "under 4,000 characters: no timeline, and a pruned flame graph" },
    base: {
      value: "URL",
      help: "the copy of the app to open it in; by default $WHYSLOW_URL, else this machine's",
    },
  },
  async run(operands, { short, base = process.env.WHYSLOW_URL || localAddress() }) {
    if (!/^https?:\/\//.test(base) || !URL.canParse(base)) {
      throw new InputError(
        `The app's address must begin with http:// or https://, unlike ${quote(base)}.`,
      );
    }
    const report = await readReport(onlyOperand(operands, usage));
    const link = new URL(base);
    link.hash = await linkFragment(report, short ? "short" : "full");
    console.log(link.href);
  },
});
