def summarise(item, expensive, statistics):
    """Before, each statistic called expensive(item) for itself."""
    shared = expensive(item)
    return [statistic(shared) for statistic in statistics]
