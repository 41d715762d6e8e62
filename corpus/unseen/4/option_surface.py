"""Black-Scholes value of a book of call options."""

from dataclasses import dataclass
from math import exp, log, sqrt
from random import Random

import scipy.stats as st


@dataclass(frozen=True)
class Call:
    strike: float
    years: float
    vol: float

    def price(self, spot: float, rate: float) -> float:
        spread = self.vol * sqrt(self.years)
        d1 = (log(spot / self.strike) + rate * self.years) / spread + spread / 2
        asset = spot * st.norm.cdf(d1)  # slow: tiny-calls
        cash = self.strike * st.norm.cdf(d1 - spread)  # slow: tiny-calls
        return asset - exp(-rate * self.years) * cash


draw = Random(427).uniform
book = [Call(draw(70, 130), draw(0.1, 2), draw(0.1, 0.5)) for _ in range(12_000)]
value = sum(option.price(100.0, 0.03) for option in book)  # slow: tiny-calls
print(f"book value {value:.3f}")
