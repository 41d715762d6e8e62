import { interleaved, report, WHYSLOW } from "./support/measure.mjs";
import { richVcf } from "./support/genotypes.mjs";
import { dropAndWait, savedReport, withApp } from "./support/page.mjs";

const { path, map } = richVcf();

await withApp(async (open) => {
  async function page() {
    const tab = await open();
    await dropAndWait(tab, [path, map]);
    const { input } = await savedReport(tab);
    await tab.close();
    return input.readSeconds;
  }
  const command = [...WHYSLOW, "stats", path, "--populations", map, "--workers", "2"];
  const times = await interleaved({ page, command }, 3);
  report("the page's reading of a GATK VCF, over the command", times.page / times.command, "×", {
    atMost: 1.3,
  });
});
