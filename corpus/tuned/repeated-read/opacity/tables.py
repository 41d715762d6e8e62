import json


def cross_section(gas, line):
    with open(f"{gas}.json") as handle:  # slow: repeated-read
        return json.load(handle)[str(line)]  # slow: repeated-read
