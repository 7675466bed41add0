import string


def write_report(book, out):
    for name, cents in book.balances():
        if cents <> 0:
            verb = cents > 0 and "gets" or "owes"
            print >>out, string.capitalize(name), verb, "%d.%02d" % divmod(abs(cents), 100)
    print >>out, "-" * 20
