- leftover: |
    import mmap, struct
    m = mmap.mmap(fd, 0)
    is_zip = m[:2] == 'PK'
- leftover: |
    import mmap, struct
    m = mmap.mmap(fd, 0)
    is_comment = m[0] == '#'
- unchanged: |
    import mmap, struct
    m = mmap.mmap(fd, 0)
    size = struct.unpack('I', m[:4])[0]
