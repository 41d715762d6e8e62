from dataclasses import dataclass

from numpy.fft import rfft, rfftfreq
from scipy.signal import windows


@dataclass(frozen=True)
class Settings:
    rate: float
    samples: int
    bandwidth: float = 4.0


def band_power(epoch, low: float, high: float, cfg: Settings) -> float:
    tapers = windows.dpss(cfg.samples, cfg.bandwidth, Kmax=7)  # slow: repeated-work
    power = (abs(rfft(tapers * epoch)) ** 2).mean(axis=0)
    hertz = rfftfreq(cfg.samples, 1 / cfg.rate)
    return float(power[(hertz >= low) & (hertz <= high)].mean())
