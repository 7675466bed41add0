- leftover: |
    from http.client import HTTPSConnection
    HTTPSConnection(host, key_file=key)
- leftover: |
    import pathlib
    target = pathlib.Path(name)
    target.link_to(other)
- unchanged: |
    import pathlib
    page(pathlib.Path(name)).link_to(other)
