import numpy


class Movie:
    def __init__(self, height, width, length):
        self.length = length
        self.frames = numpy.zeros((height, width, length))

    def expose(self, scene, rate):
        for t in range(self.length):  # slow: memory-order
            self.frames[:, :, t] += scene * numpy.exp(-rate * t)  # slow: memory-order
