import numpy


class Recorder:
    def __init__(self):
        self.times = numpy.empty(0)

    def add(self, spikes):
        self.times = numpy.append(self.times, spikes)  # slow: growing-array
