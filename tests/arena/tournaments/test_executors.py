import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import psutil
import pytest
from pandas.testing import assert_frame_equal

from modernart_widget.arena.tournaments.executors import ExecutorBackend
from tests.arena import field
from tests.arena.field import half, is_gone, noisy, play, scores, wait_until, workers_under

pytestmark = pytest.mark.slow


def exits(view):
    os._exit(1)


BOTS = [noisy, field.numpy_noisy, field.Remembers, field.counts_in_a_global, exits]


@pytest.fixture(scope="module")
def at_home():
    return play(BOTS, games=32)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    from distributed import Client, LocalCluster  # late, as it takes a second that a quick run should not pay

    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            local_directory=str(tmp_path_factory.mktemp("dask")),
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            **options,
        ) as cluster,
        Client(cluster, timeout=120) as client,
    ):
        yield client


def test_a_process_pool_gives_the_same_standings_and_outlives_a_crashing_bot(at_home):
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert_frame_equal(scores(play(BOTS, games=32, workers=None, executor=pool)), scores(at_home))
        assert pool.submit(abs, -1).result() == 1


def test_the_test_cluster_listens_on_loopback_only(client):
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [socket for process in processes for socket in process.net_connections()]
    hosts = {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}
    assert hosts - {"::1"} == {"127.0.0.1"}


def test_dask_gives_the_same_standings_and_loses_no_worker_to_a_crashing_bot(at_home, client):
    workers = client.run(os.getpid)
    result = play(BOTS, games=32, workers=None, executor=client.get_executor())
    assert_frame_equal(scores(result), scores(at_home))
    assert_frame_equal(result.faults, at_home.faults)
    assert client.run(os.getpid) == workers


def test_a_dask_worker_killed_in_mid_run_changes_nothing(client, tmp_path):
    playing, release = tmp_path / "playing", tmp_path / "release"

    def waits(view):
        playing.touch()
        wait_until(release.exists)
        return half(view)

    pids, orphans = list(client.run(os.getpid).values()), []

    def kill_a_busy_worker():
        try:
            wait_until(playing.exists)
            busy = next(pid for pid in pids if workers_under(pid))
            orphans.extend(workers_under(busy))
            psutil.Process(busy).kill()
        finally:
            release.touch()

    killer = threading.Thread(target=kill_a_busy_worker)
    killer.start()
    result = play({"a": waits, "b": noisy}, games=60, workers=None, executor=client, move_timeout=None)
    killer.join()
    assert orphans and result.complete and result.faults.empty
    assert_frame_equal(result.games, play({"a": half, "b": noisy}, games=60, workers=0).games)
    wait_until(lambda: all(map(is_gone, orphans)))


def test_an_interrupt_on_an_executor_keeps_the_games_under_way(monkeypatch):
    monkeypatch.setattr(ExecutorBackend, "batch_size", lambda self, waiting: 4)
    monkeypatch.setattr(ExecutorBackend, "seconds", 100)

    class Interrupted(ThreadPoolExecutor):
        first = None

        def submit(self, task):
            if self.first:
                wait_until(lambda: self.first.running() or self.first.done())
                raise KeyboardInterrupt
            self.first = super().submit(task)
            return self.first

    with Interrupted(2) as executor:
        result = play([half, noisy], executor=executor)
        assert "after 4 of 8 games, because it was interrupted" in result.notes[0] and not workers_under()


class Flaky(ThreadPoolExecutor):
    """Loses the tasks with these numbers."""

    def __init__(self, lost):
        super().__init__(1)
        self.lost, self.count = lost, 0

    def submit(self, task):
        self.count += 1
        return super().submit(self.fail if self.count in self.lost else task)

    def fail(self):
        raise ConnectionError("the node is gone")


def test_a_lost_task_is_sent_again():
    with Flaky({1, 2}) as executor:
        assert list(play([half, noisy], executor=executor).standings.games) == [8, 8]


def test_when_the_executor_is_lost_the_finished_games_are_kept(monkeypatch):
    monkeypatch.setattr(ExecutorBackend, "batch_size", lambda self, waiting: 4)
    with Flaky(range(2, 99)) as executor:
        result = play([half, noisy], executor=executor)
    assert not result.complete and not result.reproducible
    assert "after 4 of 8 games" in result.notes[0] and "the node is gone" in result.notes[0]


def test_an_executor_that_never_works_raises_its_own_error():
    with Flaky(range(99)) as executor, pytest.raises(ConnectionError):
        play([half, noisy], executor=executor)
