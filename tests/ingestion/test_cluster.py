"""A real Dask scheduler and two worker processes, on loopback."""

from contextlib import ExitStack

import pytest
from distributed import Client
from helpers import CORPUS, all_quads, read_sources, run, started

from eventgraph import Document, EventGraph, workers

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.mark.slow
@pytest.mark.parametrize("stores", ["postgresql"], indirect=True)
def test_killing_a_worker_loses_and_repeats_nothing(stores, monkeypatch):
    monkeypatch.setenv("DASK_LOGGING__DISTRIBUTED", "error")
    monkeypatch.setattr(workers, "_CHARACTERS_A_TASK", 1)
    monkeypatch.setattr(workers, "_TASKS_AHEAD", 3)
    documents = [Document(each.text, date=f"{year}-05-06") for each in read_sources(CORPUS)[0] for year in (2020, 2021)]
    local, remote = EventGraph(stores.new()), EventGraph(stores.new())
    with ExitStack() as stack:
        scheduler = ("-m", "distributed.cli.dask_scheduler", "--port", 0, "--scheduler-file", "s.json")
        stack.enter_context(started(*scheduler, *LOOPBACK))
        worker = ("-m", "distributed.cli.dask_worker", "--scheduler-file", "s.json", "--nthreads", 1, "--no-nanny")
        victim, _ = (stack.enter_context(started(*worker, *LOOPBACK)) for _ in range(2))
        local.ingest(documents)
        with Client(scheduler_file="s.json") as client:
            client.wait_for_workers(2, timeout=60)
            in_flight = []

            def on_progress(done, total):
                in_flight.append(client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))
                if done == 5:
                    victim.kill()

            report = remote.ingest(documents, scheduler=client.scheduler.address, on_progress=on_progress)
            assert len(client.nthreads()) == 1
    assert (report.added, report.updated, len(in_flight)) == (24, 0, 24)
    assert 2 <= max(in_flight) <= 8
    assert all_quads(remote) == all_quads(local)


@pytest.mark.slow
def test_an_address_that_is_none_is_a_clear_error():
    done = run("ingest", CORPUS, "--scheduler", "nonsense://127.0.0.1:1")
    assert (done.returncode, done.stderr.startswith("Error: No Dask scheduler")) == (1, True)
