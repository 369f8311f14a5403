"""Makes the disk fail, or the process die, at a chosen step."""

import errno
import os
from contextlib import contextmanager, suppress
from unittest.mock import patch

STEPS = ("write", "fsync", "rename", "replace", "unlink", "mkdir")


class Died(BaseException):
    pass


class Fault:
    def __init__(self, at, is_fatal):
        self.at, self.is_fatal, self.steps = at, is_fatal, []

    @property
    def happened(self):
        return len(self.steps) > self.at

    def step(self, name):
        """A dead process can do no more, not even tidy up."""
        self.steps.append(name)
        if self.is_fatal and self.happened:
            raise Died
        if len(self.steps) == self.at + 1:
            raise OSError(errno.ENOSPC, "No space left on device")


@contextmanager
def failing(at, is_fatal, steps=STEPS):
    fault = Fault(at, is_fatal)

    def guarded(name, real):
        def call(*arguments, **options):
            fault.step(name)
            return real(*arguments, **options)

        return call

    with patch.multiple(os, **{n: guarded(n, getattr(os, n)) for n in steps}), suppress(Died):
        yield fault
