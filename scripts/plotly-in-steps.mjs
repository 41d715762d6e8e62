/**
 * Plotly's bundle starts up in one task of 400 ms, most of it V8 parsing its nested wrappers again.
 * This unwraps it into a module that compiles off the main thread and starts one part a task.
 */
const WRAPPED =
  /var Plotly=\(\(\)=>\{(?<body>.*)return (?<main>\w+)\(\);\}\)\(\);(?<licences>\s*\/\*!.*?\n\*\/)/s;
const PARTS =
  /var (\w+)=(?<core>[\w$]+)\(\);\1\.register\(\[(?<traces>[^\]]+)\]\);\w+\.exports=\1\}\);$/;

export function plotlyInSteps() {
  return {
    name: "plotly-in-steps",
    transform(code, id) {
      if (!id.endsWith("plotly-cartesian.min.js")) return null;
      const { body, main, licences } = WRAPPED.exec(code)?.groups ?? {};
      const { core, traces } = PARTS.exec(body?.slice(-500))?.groups ?? {};
      if (!core) this.error("Plotly's bundle has changed shape: adapt or drop this plugin.");
      return `${code.slice(0, code.indexOf("*/") + 2).replace("/**", "/*!")}
        ${body}
        export default async function start() {
          for (const part of [${core}, ${traces.replaceAll("()", "")}]) {
            part();
            await new Promise((resolve) => setTimeout(resolve));
          }
          return ${main}();
        }${licences}`;
    },
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.name?.startsWith("plotly"))
          chunk.code = `//# allFunctionsCalledOnLoad\n${chunk.code}`;
      }
    },
  };
}
