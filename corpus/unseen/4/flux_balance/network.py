from dataclasses import dataclass

import numpy as np
import scipy.linalg as la


@dataclass
class Network:
    stoichiometry: np.ndarray

    @classmethod
    def random(cls, gen, metabolites: int, reactions: int):
        return cls(gen.integers(-2, 3, (metabolites, reactions)).astype(float))

    def knock_out(self, reaction: int) -> None:
        self.stoichiometry[:, reaction] = 0.0

    def imbalance(self, fluxes: np.ndarray) -> float:
        modes = la.null_space(self.stoichiometry)  # slow: repeated-work
        return float(la.norm(fluxes - modes @ (fluxes @ modes)))
