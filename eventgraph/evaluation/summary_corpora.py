"""Topics of articles with reference summaries, in the layouts of MultiLing 2011 and of DUC 2004."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from eventgraph.documents.articles import headline_and_date_line
from eventgraph.documents.dates import parse_date, readings
from eventgraph.documents.document import Document
from eventgraph.documents.text import read_text


class Topic(NamedTuple):
    documents: list[Document]
    references: list[str]


def multiling_topics(folder: Path) -> Iterator[Topic]:
    """Titles and date lines are removed; the dates are kept."""
    for name in sorted({path.name[:4] for path in (folder / "docs").iterdir()}):
        documents = []
        for path in sorted((folder / "docs").glob(f"{name}*")):
            text = read_text(path)
            _, *lines = text.strip().split("\n")
            head = [line for line in lines[:3] if not readings(line.strip())]
            date = parse_date(dated) if (dated := headline_and_date_line(text)[1]) else None
            documents.append(Document("\n".join(head + lines[3:]).strip(), id=path.name, date=date))
        yield Topic(documents, [read_text(path) for path in sorted((folder / "models").glob(f"{name}*"))])


def duc_topics(folder: Path) -> Iterator[Topic]:
    """Articles such as d30001t/APW19981016.0240 and references such as D30001.M.100.T.A, at any depth."""
    for topic in sorted(path for path in folder.rglob("d3[0-9][0-9][0-9][0-9]t") if path.is_dir()):
        documents = []
        for path in sorted(topic.iterdir()):
            body = "".join(re.findall(r"<TEXT>(.*?)</TEXT>", read_text(path), re.DOTALL))
            day = re.search(r"(19|20)\d{6}", path.name)
            date = datetime.strptime(day[0], "%Y%m%d") if day else None
            documents.append(Document(re.sub("<[^>]*>", "\n", body).strip(), id=path.name, date=date))
        references = [read_text(path) for path in sorted(folder.rglob(f"D{topic.name[1:6]}.M.100.T.*"))]
        if references:
            yield Topic(documents, references)
