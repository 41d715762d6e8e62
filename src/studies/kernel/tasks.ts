export { Tasks } from "../../domains/kernel-module/tasks";
