import torch


def profile_steps(step, path, warm_up=3, steps=5):
    def finish():
        if torch.cuda.is_available():
            torch.cuda.synchronize()

    for _ in range(warm_up):
        step()
    finish()
    with torch.profiler.profile() as profile:
        for _ in range(steps):
            step()
        finish()
    profile.export_chrome_trace(path)
