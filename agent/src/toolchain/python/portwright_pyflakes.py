"""Prints what was wrong before the port, which ruff cannot read, as JSON in ruff's shape. It runs on Python 2.7."""

import ast
import importlib
import json
import sys


def findings_of(path):
    # type: (str) -> list[tuple[int, str, str]]
    with open(path, "rb") as file:
        source = file.read()
    try:
        tree = ast.parse(source.replace(b"\r\n", b"\n") + b"\n", path)
    except (SyntaxError, TypeError, ValueError):
        return [(1, "invalid-syntax", "the file does not parse")]
    messages = importlib.import_module("pyflakes.checker").Checker(tree, filename=path).messages
    undefined = [message for message in messages if type(message).__name__ == "UndefinedName"]
    return [(message.lineno, "F821", "Undefined name `" + message.message_args[0] + "`") for message in undefined]


def main(listing, report):
    # type: (str, str) -> None
    with open(listing) as file:
        paths = file.read().splitlines()
    findings = [
        {"filename": path, "location": {"row": line}, "code": code, "message": message}
        for path in paths
        for line, code, message in findings_of(path)
    ]
    with open(report, "w") as file:
        json.dump(findings, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
