def positions(wanted, names):
    # Before: [names.index(name) for name in wanted]
    first = {}
    for position, name in enumerate(names):
        first.setdefault(name, position)
    return [first[name] for name in wanted]
