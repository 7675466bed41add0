import doctest
import unittest
from StringIO import StringIO

import ledger.book
from ledger import Book, LedgerError, write_report

TRIP = "[paid]\nann = 70.00\nbob = 20.00\ncy = 10.00\n"


class LedgerTest(unittest.TestCase):
    def setUp(self):
        self.book = Book.load(StringIO(TRIP))

    def test_share_is_rounded_down(self):
        self.assertEquals(self.book.share(), 3333)

    def test_everyone_is_known(self):
        self.assertItemsEqual(self.book.paid.keys(), ["cy", "bob", "ann"])

    def test_bad_amount(self):
        self.assertRaisesRegexp(LedgerError, "bad amount 'ten'", ledger.book.parse_cents, "ten")

    def test_report(self):
        out = StringIO()
        write_report(self.book, out)
        self.assertEquals(out.getvalue().splitlines()[:3], ["Ann gets 36.67", "Bob owes 13.33", "Cy owes 23.33"])

    def test_examples(self):
        self.assertEquals(tuple(doctest.testmod(ledger.book)), (0, 1))
