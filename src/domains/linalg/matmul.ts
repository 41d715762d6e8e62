export { productPlan } from "./matmul/benchmark";
export { whyNotOnGpu } from "./matmul/gpu-limits";
export { loadProduct } from "./matmul/source";
