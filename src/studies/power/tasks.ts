export { Tasks } from "../../domains/power/tasks";
