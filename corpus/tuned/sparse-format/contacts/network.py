from scipy.sparse import csr_array


class Network:
    def __init__(self, people):
        self.contacts = csr_array((people, people), dtype=int)

    def meet(self, a, b):
        self.contacts[a, b] = 1  # slow: sparse-format

    def degrees(self):
        return self.contacts.sum(axis=1)
