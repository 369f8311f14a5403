"""Times a command, or a call."""

import os
import subprocess
import sys
import time

PBEM = (sys.executable, "-m", "pbem")
peak_megabytes = {}


def process(*words):
    began = time.perf_counter()
    child = subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL)
    await_end(child, words[-1])
    return time.perf_counter() - began


def await_end(child, name):
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"This failed: {child.args}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    peak_megabytes[name] = max(megabytes, peak_megabytes.get(name, 0))


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began
