export { GenotypeTasks as Tasks } from "../../domains/genetics/tasks";
