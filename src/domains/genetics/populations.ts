/** For assigning samples to populations. It loads no reader and no kernel. */
export { countTrios, OUTGROUP } from "./populations/design";
export { formatPopulationMap, type PopulationMap } from "./populations/map";
export { groupByPrefix, type Groups } from "./populations/match";
export { compareNames, DEFAULT_OUTGROUP, DEFAULT_TRIO, LEAVE_OUT } from "./populations/names";
export { aliasesOf } from "./populations/sample-named";
export { readSampleList } from "./readers/sample-list";
