import os
import subprocess
import sys

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import varro
from varro.generation.transformer.sampler import Sampler

SCRIPT = """import varro.cli, threadpoolctl
varro.cli.main()
print(max(each["num_threads"] for each in threadpoolctl.threadpool_info()))"""


def threads():
    return [each["num_threads"] for each in threadpool_info() if each["internal_api"] == "openblas"]


pytestmark = pytest.mark.skipif(not threads(), reason="numpy was built without OpenBLAS")


def test_generating_uses_one_thread_and_restores_the_callers_setting(monkeypatch):
    seen, branch = set(), Sampler.branch
    monkeypatch.setattr(
        Sampler, "branch", lambda *given: seen.add(min(threads())) or branch(*given)
    )
    with threadpool_limits(2, "blas"):
        varro.generate(author="Vergil", lines=1, seed=0, grammar=0)
        assert (seen, {*threads()}) == ({1}, {2})


def test_the_command_uses_one_thread_by_default(remedia):
    plain = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    command = [sys.executable, "-c", SCRIPT, "read", remedia]
    assert subprocess.check_output(command, env=plain).split()[-1] == b"1"
