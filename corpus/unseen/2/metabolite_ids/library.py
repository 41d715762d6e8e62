import bisect
import json


def build(path, rng, size=6000):
    masses = sorted(rng.uniform(80, 1000) for _ in range(size))
    entries = [{"name": f"C{k:05d}", "mz": m, "rt": rng.random()} for k, m in enumerate(masses)]
    path.write_text(json.dumps(entries))


def best_match(mz, path):
    with open(path) as handle:  # slow: repeated-read
        entries = json.load(handle)  # slow: repeated-read
    k = bisect.bisect(entries, mz, key=lambda e: e["mz"])
    hit = min(entries[k - 1 : k + 1], key=lambda e: abs(e["mz"] - mz))
    return hit["name"], 1e6 * abs(hit["mz"] - mz) / mz
