import { Wasm } from "../../../io/wasm";
import compiledUrl from "../assembly/compiled.wasm?url&inline";
import type { Slice } from "../scan/slice";
import type { Probe } from "./replicate";

interface Exports {
  reserve(sites: number, p2: number, p3: number, outgroup: number, width: number): number;
  run(sites: number, all: boolean): void;
}

/** `runScript`, compiled to WASM, on its own copy of the slice. */
export function compileScript(
  { matrix, sites, bounds }: Slice,
  probe: Probe,
): (all: boolean) => number[] {
  let values: number[] = [];
  // Span names are constants in the module, so an address always means the same one.
  const names = new Map<number, string>();
  const wasm: Wasm<Exports> = new Wasm<Exports>(compiledUrl, {
    compiled: {
      enterSpan(address: number, length: number): void {
        const name =
          names.get(address) ?? String.fromCharCode(...wasm.view(Uint16Array, address, length));
        names.set(address, name);
        probe.enter(name);
      },
      leaveSpan: () => probe.leave(),
      emit: (value: number) => values.push(value),
    },
  });
  wasm.write(wasm.exports.reserve(sites, bounds[1], bounds[2], bounds[3], bounds[4]), matrix);
  return (all) => {
    values = [];
    wasm.exports.run(sites, all);
    return values;
  };
}
