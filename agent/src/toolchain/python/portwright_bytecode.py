"""Imports the installed modules that the project names, so that their bytecode is written. The tests cannot write it.

To compile all that is installed takes several times as long. Run with -I, so that no code of the project is imported.
"""

import importlib
import os
import re
import signal
import sys

IMPORT = re.compile(r"(?m)^[ \t]*(?:from|import)[ \t]+([A-Za-z_][\w.]*)")
MOST_SECONDS = 60


def named_modules():
    # type: () -> set[str]
    names = set()  # type: set[str]
    for folder, _, files in os.walk("."):
        for path in [os.path.join(folder, name) for name in files if name.endswith(".py")]:
            if os.path.isfile(path):
                with open(path, "rb") as file:
                    names.update(IMPORT.findall(file.read().decode("latin-1")))
    return names


def main():
    # type: () -> None
    names = named_modules()
    installed = {
        entry.partition(".")[0] for path in sys.path if path.endswith("site-packages") for entry in os.listdir(path)
    }
    # What a module writes when it is imported must not land in the project.
    os.chdir(os.path.expanduser("~"))
    signal.alarm(MOST_SECONDS)
    for name in sorted(name for name in names if name.partition(".")[0] in installed):
        try:
            importlib.import_module(name)
        except BaseException:
            continue
    # A module may have started a thread that never ends.
    os._exit(0)


if __name__ == "__main__":
    main()
