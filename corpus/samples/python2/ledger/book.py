"""Who paid what, in cents."""

import ConfigParser


class LedgerError(StandardError):
    pass


def parse_cents(text):
    """Reads an amount.

    >>> print parse_cents("12.50")
    1250
    """
    whole, _, cents = text.partition(".")
    try:
        return long(whole) * 100L + int(cents or "0")
    except ValueError, error:
        raise LedgerError, "bad amount %s: %s" % (`text`, error.message)


class Book(object):
    def __init__(self):
        self.paid = {}

    @classmethod
    def load(cls, stream):
        parser = ConfigParser.SafeConfigParser()
        parser.readfp(stream)
        book = cls()
        for name, amount in parser.items("paid"):
            book.add(name, parse_cents(amount))
        return book

    def add(self, name, cents):
        if not self.paid.has_key(name):
            self.paid[name] = 0
        self.paid[name] += cents

    def share(self):
        """What each must pay, rounded down to a cent."""
        total = 0
        for cents in self.paid.itervalues():
            total += int(cents)
        return total / len(self.paid)

    def balances(self):
        share = self.share()
        rows = [(name, cents - share) for name, cents in self.paid.iteritems()]
        return sorted(rows, key=lambda (name, cents): (-cents, name))
