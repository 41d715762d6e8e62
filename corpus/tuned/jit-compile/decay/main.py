from models import make_rate
from solver import integrate

remaining = [integrate(make_rate(0.1 * k), 1.0, 2000) for k in range(1, 13)]
print(f"{sum(remaining):.6f}")
