import archive

archive.create("rain.h5", days=4000)
wettest = max(range(4000), key=lambda day: archive.rainfall("rain.h5", day).sum())
print(wettest)
