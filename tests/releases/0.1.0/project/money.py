import sgmllib


def settle(amount):
    return int(sgmllib.SGMLParser(amount))
