import os
import signal
from contextlib import contextmanager

import pytest
from distributed import LocalCluster
from helpers import PAIRS, public_rows, write_pair

from thesaurus import Builder, Progress, ThesaurusError
from thesaurus.pipeline import read, workers


@pytest.mark.filterwarnings("ignore")
def test_a_cluster_that_loses_a_worker_gives_the_same_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(read, "SHARD_CHARACTERS", 4000)
    files = write_pair(tmp_path, "sample", PAIRS)
    Builder(tmp_path / "local.db", jobs=1).add(*files)
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        victims = [next(iter(cluster.workers.values())).pid]

        class Killing(Progress):
            @contextmanager
            def task(self, description, total=None):
                yield lambda _: victims and os.kill(victims.pop(), signal.SIGKILL)

        address = cluster.scheduler_address
        Builder(tmp_path / "cluster.db", scheduler=address, progress=Killing()).add(*files)
    assert not victims
    assert public_rows(tmp_path / "cluster.db") == public_rows(tmp_path / "local.db")


@pytest.mark.filterwarnings("ignore")
def test_a_cluster_without_workers_and_a_task_that_kills_them_get_messages(monkeypatch):
    monkeypatch.setattr(workers, "WORKER_WAIT_SECONDS", 1)
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=0, scheduler_kwargs={"allowed_failures": 0}, **options) as cluster,
        workers.Workers(scheduler=cluster.scheduler_address) as pool,
    ):
        with pytest.raises(ThesaurusError, match="has no workers"):
            list(pool.map(abs, [(1,)]))
        pool.close()
        cluster.scale(1)
        cluster.wait_for_workers(1)
        with pytest.raises(ThesaurusError, match="worker process died"):
            list(pool.map(os._exit, [(1,)]))
