"""The real server, as a process on a free loopback port."""

from contextlib import contextmanager

import httpx
from helpers import started


@contextmanager
def served(db, *options):
    with started("-m", "eventgraph", "serve", "--db", db, "--port", 0, *options) as process:
        first = process.stderr.readline()
        assert first.startswith("Serving on"), first + process.stderr.read()
        with httpx.Client(base_url=first.split()[2], timeout=90, trust_env=False) as client:
            yield client
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=30)[1]
