import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from helpers import run_process, started
from serving import served

from eventgraph.api.app import create_app
from eventgraph.api.limits import Limits

TOKEN = "sixteen-letters-or-more"
RUNAWAYS = (
    "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }",
    f'ASK {{ FILTER REGEX("{"a" * 80}!", "^(a|aa)+$") }}',
    "ASK { " + "{ ?s ?p ?o } UNION " * 40_000 + "{} }",  # in the parser, which watches no clock
)


def test_only_requests_for_this_machine_from_its_own_pages_are_answered(client):
    def status(**headers):
        return client.get("/api/stats", headers={k.replace("_", "-"): v for k, v in headers.items()}).status_code

    assert client.base_url.host == "127.0.0.1"
    assert [status(Host=host) for host in ("localhost:1", "[::1]:8000", "127.0.0.1")] == [200] * 3
    assert [status(Host=host) for host in ("news.example", "localhost.example", "127.0.0.1.example:80")] == [400] * 3
    assert status(Origin="https://news.example") == status(Sec_Fetch_Site="cross-site") == 403
    assert status(Host="localhost:1", Origin="http://notlocalhost:1") == 403
    assert status(Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document") == 200


@pytest.mark.slow
def test_a_token_is_needed_everywhere_once_it_is_set(store):
    client = TestClient(create_app(store, TOKEN), base_url="http://news.example")
    for path in ("/", "/docs", "/openapi.json", "/sparql", "/api/stats", "/static/pages.css"):
        assert client.get(path).status_code == client.get(path, auth=(TOKEN, "wrong")).status_code == 401
        assert client.get(path, auth=("ann", TOKEN)).status_code == 200
        assert client.get(path, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200


@pytest.mark.slow
def test_what_cannot_be_served_is_refused_at_once(store):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, cause in (
            (("--db", store.db, "--host", "0.0.0.0"), "needs a token"),
            (("--db", store.db, "--token", "short"), "at least 16"),
            (("--db", store.db, "--port", taken.getsockname()[1]), "Try another --port"),
            ((), "There is no store"),
        ):
            done = run_process("serve", *options, timeout=60)
            assert (done.returncode, cause in done.stderr) == (1, True)


@pytest.mark.slow
def test_past_a_limit_on_size_nothing_is_answered(store):
    limits = Limits(result_bytes=2000, body_bytes=500, text_characters=100, events=20)
    with TestClient(create_app(store, limits=limits), base_url="http://localhost") as client:
        headers = {"Content-Type": "application/sparql-query"}
        refused = [
            client.get("/sparql", params={"query": "SELECT * { ?s ?p ?o }"}),
            client.post("/sparql", content=" " * 501, headers=headers),
            client.post("/sparql", content=iter([b" " * 300] * 2), headers=headers),
            client.post("/api/extract", json={"text": "a " * 51}),
            client.get("/api/rank"),
        ]
        assert [(each.status_code, "limit" in each.json()["detail"]) for each in refused] == [(413, True)] * 5
        assert client.get("/sparql", params={"query": "ASK {}"}).json()["boolean"]


@pytest.mark.slow
def test_runaways_are_stopped_and_hold_up_no_one(store):
    with served(store.db, "--timeout", 6) as client, ThreadPoolExecutor() as threads:
        headers = {"Content-Type": "application/sparql-query"}
        running = [threads.submit(client.post, "/sparql", content=query, headers=headers) for query in RUNAWAYS]
        assert client.get("/", params={"type": "Attack"}).status_code == 200
        assert client.get("/sparql", params={"query": "ASK {}"}).json()["boolean"]
        assert not any(each.done() for each in running)
        for response in (each.result() for each in running):
            assert (response.status_code, "time limit of 6 s" in response.text) == (503, True)
        assert client.get("/sparql", params={"query": "ASK {}"}).json()["boolean"]


@pytest.mark.slow
def test_ctrl_c_ends_it_quietly(store):
    with started("-m", "eventgraph", "serve", "--db", store.db, "--port", 0) as process:
        port = int(process.stderr.readline().split(":")[2].partition("/")[0])
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(b"GET /api/stats HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b" 200 " in connection.recv(100)
        process.send_signal(signal.SIGINT)
        assert not process.communicate(timeout=30)[1].strip()
