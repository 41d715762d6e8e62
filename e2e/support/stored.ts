export { storedReport } from "../../test/support/stored";
