export { reflectColumns, reflectRows } from "./reflect";
export { rotateStrip } from "./rotate";
