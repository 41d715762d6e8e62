import numpy  # noqa: F401 (loads the library that is reported)
from threadpoolctl import threadpool_info

for library in threadpool_info():
    kernels = library.get("architecture", "")
    print(library["internal_api"], library["version"], kernels, library["num_threads"], "threads")
