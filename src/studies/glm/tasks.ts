export { Tasks } from "../../domains/regression/tasks";
