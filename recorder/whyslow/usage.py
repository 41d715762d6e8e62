"""What the system says of this process."""

from __future__ import annotations

import os
import sys
import time

_RANKS = ("OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID")


def read_text(path: str) -> str:
    """Empty where there is no /proc, or the thread has ended."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall().decode(errors="replace")
    except OSError:
        return ""


def allowed_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def rank() -> int | None:
    return next((int(os.environ[n]) for n in _RANKS if os.environ.get(n, "").isdigit()), None)


def peak_bytes(of_children: bool = False) -> int:
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF)
    return peak.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def resident_bytes() -> int:
    pages = read_text("/proc/self/statm").split()
    return int(pages[1]) * os.sysconf("SC_PAGE_SIZE") if pages else peak_bytes()


def thread_ids() -> list[str]:
    return os.listdir("/proc/self/task") if os.path.isdir("/proc/self/task") else []


def thread_seconds(ident: int) -> float | None:
    """A thread's CPU time, on Linux. `pthread_getcpuclockid` would crash on one that has ended."""
    thread = getattr(sys.modules.get("threading"), "_active", {}).get(ident)
    if sys.platform != "linux" or thread is None or not thread.native_id:
        return None
    try:
        return time.clock_gettime(~thread.native_id << 3 | 6)
    except OSError:
        return None


class Queueing:
    """How long threads were ready and had no core: a demand that other programs cannot hide."""

    def __init__(self) -> None:
        self._before: dict[str, int] = {}

    def seconds_since_last(self, except_thread: int) -> float:
        waits = {}
        for thread in thread_ids():
            fields = read_text(f"/proc/self/task/{thread}/schedstat").split()
            if fields and thread != str(except_thread):
                waits[thread] = int(fields[1])
        before, self._before = self._before, waits
        return sum(max(wait - before.get(each, 0), 0) for each, wait in waits.items()) / 1e9
