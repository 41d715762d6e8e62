from concurrent.futures import ProcessPoolExecutor

import numpy as np


def partner_of(expression, gene):
    return int(np.abs(expression[gene] - expression[gene - 1]).argmax())


def main():
    expression = np.random.default_rng(0).normal(size=(1000, 500))
    with ProcessPoolExecutor(2) as pool:
        genes = range(120)
        futures = [pool.submit(partner_of, expression, g) for g in genes]  # slow: pickling
        partners = [future.result() for future in futures]
    print(sum(partners))


if __name__ == "__main__":
    main()
