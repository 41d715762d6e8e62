export { SvdTasks as Tasks } from "../../domains/linalg/tasks";
