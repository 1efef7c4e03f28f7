"""Long work inside a Python process: its lock, its signals, its threads and its forks."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import destrier
from destrier import solve

# The time limit only ends a test that would otherwise hang.
ENDLESS = {"kind": "crossings", "board": 12, "threads": 1, "time_limit": 120}


@pytest.fixture
def ctrl_c():
    """Presses Ctrl-C from another thread, which can run only if the work released the lock."""
    # A shell starts a job in the background with this signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda after: threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT]).start()
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("solver", ["cadical", "highs"])
def test_ctrl_c_gives_the_best_result_so_far(ctrl_c, solver):
    pressed = []

    def press_once_there_is_a_tour(progress):
        if progress.best and not pressed:
            pressed.append(time.monotonic())
            ctrl_c(0.3)

    with pytest.warns(UserWarning, match="best result so far"):
        result = solve(**ENDLESS, solver=solver, output="out", progress=press_once_there_is_a_tour)
    assert time.monotonic() - pressed[0] < 5
    assert (result.status, result.stopped) == ("feasible", "interrupt")
    assert result.tour.crossings == result.value == destrier.check("out").statements[0].upper
    assert solve("turns", "5x6").status == "optimal"


def test_ctrl_c_is_raised_by_work_with_nothing_to_show(ctrl_c):
    ctrl_c(0.2)
    with pytest.raises(KeyboardInterrupt):
        destrier.count(8, threads=1, time_limit=120)


def test_progress_comes_on_the_callers_thread():
    heard = []
    result = solve(
        "turns", 6, from_scratch=True, progress=lambda it: heard.append((it, threading.get_ident()))
    )
    assert {thread for _, thread in heard} == {threading.get_ident()}
    values = [it.best for it, _ in heard if it.best is not None]
    assert values == sorted(values, reverse=True)
    assert values[-1] >= result.value


def test_an_error_in_the_progress_function_stops_the_work_and_is_raised():
    started = time.monotonic()
    with pytest.raises(ZeroDivisionError):
        solve(**ENDLESS, progress=lambda _: 1 / 0)
    assert time.monotonic() - started < 60


def test_an_event_stops_one_thread_and_not_another():
    stop = threading.Event()
    with ThreadPoolExecutor() as pool:
        endless = pool.submit(solve, **ENDLESS, stop=stop)
        assert pool.submit(solve, "turns", "5x6", solver="highs").result().value == 28
        assert not endless.done()
        with pytest.warns(UserWarning, match="interrupt"):  # noqa: PT031
            stop.set()
            assert endless.result().stopped == "interrupt"


def test_limits_give_a_result_that_names_them():
    assert solve(**{**ENDLESS, "time_limit": 0.2}).stopped == "time"
    assert solve(**ENDLESS, memory_limit="1M").stopped == "memory"


def work(_):
    return solve("turns", "5x6", solver="highs").tour.turns, solve("reach", size=2000).status


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_fork_of_a_process_that_has_solved_can_solve():
    expected = work(None)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(work, [None]).get(120) == [expected]
