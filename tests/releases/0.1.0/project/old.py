from money import settle
print settle(len([1]))
