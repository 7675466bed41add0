import datetime
import random
import struct
from decimal import Decimal

second = Decimal("7.25")
micro = (second - int(second)) * 1000000
print datetime.time(1, 2, second, micro.to_integral())
print random.randint(3.0, 3.0), "#%02x" % (255 * 0.5)
print struct.unpack("<Hf", struct.pack("<Hf", 9 * 0.5, 0.5))
