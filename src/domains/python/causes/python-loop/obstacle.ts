/** Thrown where code does not fit a rewrite. Its message follows "The loop", and quotes only names. */
export class Obstacle extends Error {}

export function refuse(reason: string): never {
  throw new Obstacle(reason);
}

export function tried<Result>(work: () => Result): Result | Obstacle {
  try {
    return work();
  } catch (error) {
    if (error instanceof Obstacle) return error;
    throw error;
  }
}
