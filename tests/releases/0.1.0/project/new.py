print(1, 7 / 2)
