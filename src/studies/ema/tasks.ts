export { Tasks } from "../../domains/series/tasks";
