"""Writes a Chrome trace of nested steps: profile_trace.py OUTPUT EVENTS.

Its events carry arguments, as PyTorch's do, and take about 200 bytes each.
"""

import sys

path, count = sys.argv[1], int(sys.argv[2])
EVENT = (
    '{"ph":"X","cat":"cpu_op","name":"%s","pid":1,"tid":1,"ts":%d.%03d,"dur":%d,"args":'
    '{"External id":%d,"Input type":["float","float"],"Input Dims":[[256,1024],[1024,1024]]}}'
)

with open(path, "w") as out:
    out.write('{"traceEvents":[\n')
    for number in range(count):
        layer, place = divmod(number, 10)
        name = f"op_{number % 199}" if place else f"layer_{layer % 24}"
        start, length = 1_700_000_000_000 + 100 * layer + 10 * place, 8 if place else 99
        out.write((",\n" if number else "") + EVENT % (name, start, layer % 1000, length, number))
    out.write("\n]}\n")
