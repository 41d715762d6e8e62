export { Tasks } from "../../domains/training/tasks";
