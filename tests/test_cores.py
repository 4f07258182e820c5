import os
import subprocess
import sys
import time

import joblib
import pytest

from varro import VarroError
from varro.readers import load_corpus
from varro.support.cores import parallel_map

LONG = 1000  # seconds: worth every core

many_cores = pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores")


def python(script, **options):
    return subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True, **options)


def test_a_small_job_stays_in_process_and_imports_nothing(write):
    script = """import os, sys
from varro.support.cores import parallel_map
print({*parallel_map(lambda _: os.getpid(), range(9), "", 1)} == {os.getpid()})
print("joblib" in sys.modules, "multiprocessing" in sys.modules)"""
    assert python(write(script, "small.py")).communicate()[0].split() == ["True", "False", "False"]


@many_cores
def test_a_large_job_keeps_its_order_and_gives_each_worker_one_core(monkeypatch):
    def work(n):
        time.sleep(0.2 * (n == 0))
        stays = {*parallel_map(lambda _: os.getpid(), range(2), "", LONG)} == {os.getpid()}
        return n, os.getpid(), os.environ["OPENBLAS_NUM_THREADS"], stays

    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    numbers, processes, threads, stays = zip(*parallel_map(work, range(6), "", LONG), strict=True)
    assert numbers == (0, 1, 2, 3, 4, 5)
    assert os.getpid() not in processes
    assert {*threads} == {"1"} and all(stays)


@many_cores
def test_the_first_items_error_is_the_one_raised():
    def work(n):
        time.sleep(0.3 * (n == 0))
        raise VarroError(f"text {n} is at fault")

    with pytest.raises(VarroError, match=r"^text 0 is at fault$"):
        list(parallel_map(work, range(4), "", LONG))


@many_cores
def test_a_worker_that_dies_is_a_message():
    with pytest.raises(VarroError, match="lack of memory"):
        list(parallel_map(os._exit, [1, 1], "", LONG))


@many_cores
def test_no_worker_outlives_a_killed_script_that_has_no_main_guard(write):
    script = f"""import time
from varro.support.cores import parallel_map
def work(n):
    print("working", flush=True)
    time.sleep(60)
list(parallel_map(work, range(2), "", {LONG}))"""
    process = python(write(script, "unguarded.py"), stderr=subprocess.DEVNULL)
    assert process.stdout.readline().startswith("working")
    process.kill()
    process.communicate(timeout=20)  # the pipe closes only when every worker has gone


@many_cores
def test_a_folder_read_on_every_core_is_the_same(write, remedia, monkeypatch):
    def read():
        return [(text.name, text.refs, text.word_ids.tolist()) for text in load_corpus([folder])]

    write(remedia.read_bytes(), "texts/remedia.txt")
    folder = write("1\tGallia\t_\tPROPN\t_\t_\t_\t_\t_\t_\n", "texts/own.conllu").parent
    serial = read()
    monkeypatch.setattr("varro.support.cores.WORTH_A_WORKER", 1e-12)
    assert read() == serial
