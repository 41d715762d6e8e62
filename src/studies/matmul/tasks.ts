export { ProductTasks as Tasks } from "../../domains/linalg/tasks";
