// An oxlint plugin: which module under src/ may import which. docs/architecture.md has the reasons.
import { dirname, join, relative, sep } from "node:path";

const SRC = join(import.meta.dirname, "..", "src");

/** Each may import only those before it. */
const LAYERS = [
  "report",
  "analysis",
  "findings",
  "document",
  "io",
  "engine",
  "domains",
  "studies",
  "session",
  "ui",
  "cli",
];
const UI_LAYERS = ["kit", "state", "panels", "dashboard"];

/** `from` and `to` are paths under src/, as lists. Returns why the import is not allowed, if it is not. */
export function violation(from, to) {
  const [[fromLayer, fromPart], [toLayer, toPart]] = [from, to];
  const isInFolder = (path) => path.length > 2;
  const isSameFolder = fromLayer === toLayer && fromPart === toPart;

  if (!LAYERS.includes(fromLayer)) return `${fromLayer} is not one of the layers.`;
  if (LAYERS.indexOf(toLayer) > LAYERS.indexOf(fromLayer))
    return `${fromLayer}/ must not import ${toLayer}/, which is built on it.`;
  if (fromLayer === "cli" && toLayer === "ui") return "The command imports nothing of the page.";

  if (toLayer === "domains" && !isSameFolder && to.length > 3)
    return `Enter domains/${toPart} through a module at its top, not through ${to[2]}/.`;

  if (toLayer === "studies" && isInFolder(to) && !isSameFolder) {
    if (fromLayer === "studies" && isInFolder(from))
      return "No study imports another. Put what they share in a domain.";
    const isOwnPanel = from.slice(0, 3).join() === ["ui", "panels", toPart].join();
    if (fromLayer !== "studies" && !isOwnPanel)
      return "Reach a study through session/ or studies/table.ts.";
  }

  if (fromLayer === "ui" && isInFolder(from)) {
    if (toLayer === "ui" && UI_LAYERS.indexOf(toPart) > UI_LAYERS.indexOf(fromPart))
      return `ui/${fromPart} must not import ui/${toPart}, which is built on it.`;
    const isReport = to.join("/") === "report/schema";
    if (fromPart === "kit" && (isReport || ["domains", "studies", "session"].includes(toLayer)))
      return "ui/kit knows no Report and no study.";
  }
  return null;
}

const underSrc = (path) => relative(SRC, path).split(sep);

const layers = {
  create(context) {
    function check({ source }) {
      const specifier = source?.value;
      if (typeof specifier !== "string" || !specifier.startsWith(".")) return;
      const to = underSrc(join(dirname(context.filename), specifier));
      const message = to[0] === ".." ? null : violation(underSrc(context.filename), to);
      if (message) context.report({ node: source, message });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      TSImportType: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: "whyslow" }, rules: { layers } };
