"""Names each file of the working folder that Python does not compile."""

import warnings
from pathlib import Path

warnings.simplefilter("ignore")
for file in Path().glob("*.py"):
    try:
        compile(file.read_text(), file.name, "exec")
    except SyntaxError as error:
        print(f"{file.name}: {error.msg}")
