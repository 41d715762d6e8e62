from column import Column

column = Column(cells=600, diffusivity=0.4)
for hour in range(100):
    column.step(surface=10 + hour % 24 / 3)
print(f"{column.temperature.mean():.6f}")
