"""Project measured flux vectors onto the steady states of a metabolic network."""

import numpy as np
from network import Network

KNOCKOUTS = {45: 7, 90: 31}


def main() -> None:
    gen = np.random.default_rng(401)
    cell = Network.random(gen, metabolites=130, reactions=210)
    residuals = []
    for day, fluxes in enumerate(gen.gamma(2.0, size=(130, 210))):  # slow: repeated-work
        if day in KNOCKOUTS:
            cell.knock_out(KNOCKOUTS[day])
        residuals.append(cell.imbalance(fluxes))  # slow: repeated-work
    print(f"mean imbalance {np.mean(residuals):.8f}")


if __name__ == "__main__":
    main()
