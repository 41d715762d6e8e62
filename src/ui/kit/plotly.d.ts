/** As scripts/plotly-in-steps.mjs rewrites it. */
declare module "plotly.js-cartesian-dist-min" {
  export default function start(): Promise<typeof import("plotly.js")>;
}
