import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from fastapi.testclient import TestClient
from playwright.sync_api import sync_playwright

from eventgraph import Document, EventGraph
from eventgraph.api.app import create_app


@pytest.fixture
def page(client):
    """Fails the test on a console error, a dialog, or a request to another host."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    faults, base = [], str(client.base_url)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(base_url=base)
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda request: request.url.startswith(base) or faults.append(request.url))
        yield page
    assert not faults


@pytest.mark.slow
def test_from_a_search_to_an_article_to_an_entity_and_a_query(page):
    page.goto("/")
    page.get_by_label("Type").fill("Commerce_buy")
    page.get_by_role("button", name="Search").click()
    assert page.locator(".chart rect:not(.slot)").count() > 0
    page.locator("li", has_text="Halden Foods bought").locator("a.source").first.click()
    assert page.locator("article .trigger.chosen").inner_text() == "bought"
    page.locator("article a.role.entity", has_text="Halden Foods").click()
    assert page.locator("h1").inner_text() == "Halden Foods organization"
    assert "Brightwater Dairy" in page.locator(".companions").inner_text()

    page.get_by_role("link", name="SPARQL").click()
    page.get_by_role("link", name="deals", exact=True).click()
    page.get_by_role("button", name="Run").click()
    assert "Halden Foods" in page.locator("table").inner_text()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert "Halden Foods" in Path(download.value.path()).read_text(encoding="utf-8")

    page.set_viewport_size({"width": 380, "height": 800})
    for path, part in (
        ("/top", ".summary p"),
        ("/types", ".tree li"),
        ("/type?name=Attack", "dt"),
        ("/docs", ".opblock"),
    ):
        page.goto(path).finished()
        page.locator(part).first.wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 380


@pytest.mark.parametrize(
    "path",
    [
        "/?document=hostile",
        "/top?document=hostile",
        "/article?iri=hostile",
        "/entity?iri=Bonn",
        "/query?query=SELECT+*+{?d+dct:title|dct:source+?t}+%23</textarea><script>",
        '/?keyword="><script>&type=<script>',
        "/entity?iri=<script>",
    ],
)
def test_an_articles_text_stays_text(client, path):
    response = client.get(path, headers={"Accept": "text/html"})
    html = BeautifulSoup(response.text, "html.parser")
    assert "<script>" in html.get_text()
    assert not html.select("script, main img, [href^=javascript]")
    assert "default-src 'none'" in response.headers["content-security-policy"]


def test_highlighting_keeps_every_character_and_every_link_leads_somewhere(client, store):
    for iri in dict.fromkeys(row["document"] for row in store.events()):
        html = BeautifulSoup(client.get("/article", params={"iri": iri}).text, "html.parser")
        assert html.article.get_text() == store.document(iri).text
    html = BeautifulSoup(client.get("/", params={"type": "Attack"}).text, "html.parser")
    for link in {each["href"] for each in html.select("main a")}:
        response = client.get(link)
        assert response.status_code == 200
        assert "#" not in link or f'id="{link.partition("#")[2]}"' in response.text


@pytest.mark.slow
def test_an_empty_store_and_one_that_fills_while_it_is_served(stores):
    graph = EventGraph(stores.new())
    graph.ingest(Document("", id="blank"))
    graph.remove("blank")
    with TestClient(create_app(graph), base_url="http://localhost") as client:
        for path, words in (("/", "no events yet"), ("/top", "no event to rank"), ("/types", "0 found")):
            assert words in client.get(path).text
        graph.ingest(Document("Police arrested Carl Weber in Bonn."))
        assert all("arrested" in client.get(path).text for path in ("/?keyword=bonn", "/top", "/entity?iri=Weber"))


@pytest.mark.slow
def test_a_document_from_an_export_shows_its_sentences(store):
    store.export("all.nq")
    copy = EventGraph("copy.db")
    copy.import_rdf("all.nq")
    html = TestClient(create_app(copy), base_url="http://localhost").get("/article?iri=hostile").text
    assert "Carl Weber in Bonn," in BeautifulSoup(html, "html.parser").article.get_text()
