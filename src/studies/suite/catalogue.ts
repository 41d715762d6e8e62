/** A comparison matches workloads by these names, so a change of size needs a new one. */
export const MATMUL_SIZE = 512;
export const SVD_SIZE = 256;
export const TRAINING_STEPS = 4;

export const WORKLOADS = {
  matmul: {
    job: `Matrix product, n = ${MATMUL_SIZE}`,
    description: "Two random square matrices, in float64.",
  },
  svd: {
    job: `SVD, n = ${SVD_SIZE}`,
    description: "A random square matrix, with its vectors, in float64.",
  },
  cnn: {
    job: `Sentiment CNN, ${TRAINING_STEPS} steps`,
    description: "Training on generated sentences, from the same weights each time.",
  },
  bert: {
    job: `Toy BERT, ${TRAINING_STEPS} steps`,
    description: "Training on generated text, from the same weights each time.",
  },
};

export type WorkloadId = keyof typeof WORKLOADS;

export const WORKLOAD_IDS = Object.keys(WORKLOADS) as [WorkloadId, ...WorkloadId[]];
export const LABELS: Record<WorkloadId, string> = {
  matmul: "Product",
  svd: "SVD",
  cnn: "CNN",
  bert: "BERT",
};

export function isTraining(id: WorkloadId): id is "cnn" | "bert" {
  return id === "cnn" || id === "bert";
}
