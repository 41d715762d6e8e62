/** For showing an answer: as tables, words and files. It loads no reader and no kernel. */
export { differencesOf } from "./haplotypes/nearest";
export { answerTsv, dsuiteTsv, windowsCsv } from "./present/exports";
export { geneFlowHeadline } from "./present/headline";
export {
  interpretAllTrios,
  interpretTrio,
  isSignificant,
  isTallyPartial,
  SIGNIFICANCE,
  tallyOf,
} from "./present/interpretation";
export { answerSection, hasManyTrios, windowTables } from "./present/tables";
export { cellOf, sortTrios, TRIO_COLUMNS } from "./present/trio-columns";
export { SCAN_LABEL, TRIOS_LABEL } from "./scan/frames";
export {
  bestOfEachPair,
  byEvidence,
  findTrio,
  isTrio,
  membersOf,
  sharingPair,
} from "./trios/select";
export { sameWindowing, windowingOf } from "./windows/windowing";
