// A few milliseconds of arithmetic in registers, which scales with the cores.
export const size = 1_500_000;

export const setup = (count) => count;

export const variants = {
  loop(count) {
    let total = 0;
    for (let step = 0; step < count; step++) total += Math.sqrt(step);
    return total;
  },
};
