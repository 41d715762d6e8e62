from web import FoodWeb

web = FoodWeb(species=620, connectance=0.03, seed=4)
print("chains of three links:", web.chains(3))
