import torch


class BeadSpring:
    def __init__(self, stiffness, rest):
        self.stiffness = stiffness
        self.rest = rest

    def energy(self, beads):
        total = torch.zeros((), dtype=beads.dtype)
        for i in range(len(beads) - 1):  # slow: tiny-ops
            dx = beads[i + 1, 0] - beads[i, 0]  # slow: tiny-ops
            dy = beads[i + 1, 1] - beads[i, 1]  # slow: tiny-ops
            length = torch.sqrt(dx * dx + dy * dy)  # slow: tiny-ops
            total = total + 0.5 * self.stiffness * (length - self.rest) ** 2  # slow: tiny-ops
        return total
