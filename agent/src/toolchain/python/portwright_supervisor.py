"""Runs a shell script so that one test or module cannot sink the others. It runs on Python 2.7 and 3.

    PLAN SECONDS SCRIPT

The script notes in a journal what it is running. If that hangs, eats the memory or ends Python, it is listed as stuck,
and the script starts again. The second time, it fails at once with the reason.
"""

import json
import os
import signal
import subprocess
import sys
import time

import portwright_plan

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401 (used in type comments)

MOST_RESTARTS = 50
POLL = 0.05


def resident_bytes(process):
    # type: (int) -> int
    try:
        with open("/proc/" + str(process) + "/statm") as file:
            return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except (EnvironmentError, IndexError):
        return 0


def watch(child, plan, seconds):
    # type: (subprocess.Popen[bytes], dict[str, Any], float) -> tuple[str, str] | None
    """Waits for the child. Gives what got stuck and why, if anything did."""
    journal = os.open(plan["journal"], os.O_RDONLY)
    running, since, unread = None, time.time(), b""
    while True:
        has_ended = child.poll() is not None
        lines = (unread + b"".join(iter(lambda: os.read(journal, 1 << 16), b""))).split(b"\n")
        unread = lines.pop()
        if lines:
            running, since = json.loads(lines[-1].decode("ascii")), time.time()
        if has_ended:
            return running and (running[1], "ended Python before it was done")
        if running and time.time() - since > seconds:
            return running[1], "hangs, and was stopped after " + str(int(seconds)) + " s"
        if running and resident_bytes(running[0]) > plan["bytes"]:
            return running[1], "took more than " + str(plan["bytes"] >> 20) + " MiB of memory, and was stopped"
        time.sleep(POLL)


def main(plan_file, limit, script):
    # type: (str, str, str) -> int
    plan = portwright_plan.read(plan_file)
    seconds = float(limit)
    for _ in range(MOST_RESTARTS):
        open(plan["journal"], "w").close()
        child = subprocess.Popen(["sh", "-c", script], preexec_fn=os.setpgrp)
        culprit = watch(child, plan, seconds)
        if not culprit:
            break
        try:
            os.killpg(child.pid, signal.SIGKILL)
        except OSError:
            pass
        child.wait()
        name, reason = portwright_plan.native(list(culprit))
        stuck = portwright_plan.read(plan["stuck"])
        stuck[name] = name + " " + reason
        with open(plan["stuck"], "w") as file:
            json.dump(stuck, file)
        sys.stderr.write("\nPortwright: " + stuck[name] + "\n")
        # Where one test hangs others do, and all of them must fit into the time of one command.
        seconds = max(seconds / 2.0, float(limit) / 4) if reason.startswith("hangs") else seconds
    return child.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
