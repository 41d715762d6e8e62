export const MATMUL_SIZE = 512;
export const SVD_SIZE = 256;
export const TRAINING_STEPS = 4;

/** A comparison matches workloads by `job`, which is why each holds its size. */
export const WORKLOADS = {
  matmul: {
    label: "Product",
    job: `Matrix product, n = ${MATMUL_SIZE}`,
    description: "Two random square matrices, in float64.",
  },
  svd: {
    label: "SVD",
    job: `SVD, n = ${SVD_SIZE}`,
    description: "A random square matrix, with its vectors, in float64.",
  },
  cnn: {
    label: "CNN",
    job: `Sentiment CNN, ${TRAINING_STEPS} steps`,
    description: "Training on generated sentences, from the same weights each time.",
  },
  bert: {
    label: "BERT",
    job: `Toy BERT, ${TRAINING_STEPS} steps`,
    description: "Training on generated text, from the same weights each time.",
  },
};

export type WorkloadId = keyof typeof WORKLOADS;

export const WORKLOAD_IDS = Object.keys(WORKLOADS) as [WorkloadId, ...WorkloadId[]];

export function isTraining(id: WorkloadId): id is "cnn" | "bert" {
  return id === "cnn" || id === "bert";
}
