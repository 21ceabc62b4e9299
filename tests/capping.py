"""Runs mq in a process whose memory and CPU time are capped."""

import resource

from tests.log.games import spawn

MEBIBYTE = 2**20


def _cap():
    resource.setrlimit(resource.RLIMIT_AS, (250 * MEBIBYTE, 250 * MEBIBYTE))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def refusal_under_caps(*words):
    """The one line with which the command ends, with status 2."""
    command = spawn(*words, preexec_fn=_cap)
    _, message = command.communicate()
    assert (command.returncode, message.count("\n")) == (2, 1), message
    return message
