from contextlib import nested
import io
with nested(io.BytesIO(),
            io.BytesIO()) as (a, b):
    print a is b
