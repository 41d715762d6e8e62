whyslow run suite --label "first" --out first.json
# On the other machine, or here with --set kernels=plain:
whyslow run suite --label "second" --out second.json
whyslow compare first.json second.json
