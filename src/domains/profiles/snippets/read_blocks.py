def rows_of(dataset, block_bytes=64 * 2**20):
    """Yields each row, but reads many whole chunks at a time."""
    chunk_rows = dataset.chunks[0] if dataset.chunks else 1
    row_bytes = dataset.nbytes // len(dataset)
    step = chunk_rows * max(1, block_bytes // (row_bytes * chunk_rows))
    for start in range(0, len(dataset), step):
        yield from dataset[start : start + step]
