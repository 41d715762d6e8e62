"""Diurnal ozone cycle at a roadside monitor."""

import tempfile
from pathlib import Path

from station import load_log, write_log

with tempfile.TemporaryDirectory() as folder:
    log = Path(folder) / "roadside.csv"
    write_log(log, 5000)
    readings = load_log(log)

cycle = readings.groupby(readings["time"].dt.hour)["ozone"].mean()
print(f"peak at {cycle.idxmax()}:00, {cycle.max():.3f} ppb")
