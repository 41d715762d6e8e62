class Network:
    def __init__(self, names):
        self.names = list(names)
        self.degrees = [0] * len(names)

    def position(self, name):
        return self.names.index(name)  # slow: linear-search

    def connect(self, first, second):
        for name in (first, second):
            self.degrees[self.position(name)] += 1
