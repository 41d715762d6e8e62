from spectrum import strongest_period

periods = {}
for star in range(40):  # slow: single-threaded
    periods[star] = strongest_period(star)
print(sum(periods.values()))
