from book import Book, LedgerError
from report import write_report
