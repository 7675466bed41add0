- leftover: |
    print 'a'
    print(f'{b}')
- leftover: |
    def broken(a b):
        pass
- unchanged: |
    print(f'{b}')
