ages = [3, None, 1, None]
print sorted(ages), sorted(ages, reverse=True), min(ages), max(ages)
ages.sort()
print ages
