import torch


def loader(dataset, batch_size, workers=4):
    return torch.utils.data.DataLoader(
        dataset,
        batch_size,
        num_workers=workers,
        persistent_workers=True,
        pin_memory=torch.cuda.is_available(),
    )
