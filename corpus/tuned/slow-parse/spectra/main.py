import tempfile
from pathlib import Path

from instrument import load

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "scan.csv"
    block = "".join(f"{n},{n % 13}.5,{n % 7}.25,{n % 101}\n" for n in range(1000))
    path.write_text("channel,a,b,c\n" + block * 350)
    print(load(path).mean(axis=0))
