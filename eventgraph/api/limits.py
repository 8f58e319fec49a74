"""What one request may take. Past a limit it is refused; no answer is ever shortened."""

from collections.abc import Iterable
from dataclasses import dataclass

from eventgraph.errors import EventGraphError, SizeLimitError

MAX_PAGE = 1000


class BusyError(EventGraphError):
    """The server cannot do this now."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    result_bytes: int = 50_000_000
    body_bytes: int = 1_000_000
    text_characters: int = 100_000  # to extract from
    events: int = 50_000  # to rank, summarise or download
    worker_bytes: int = 4_000_000_000

    def joined(self, chunks: Iterable[str]) -> bytes:
        body = bytearray()
        for chunk in chunks:
            body += chunk.encode(errors="replace")
            if len(body) > self.result_bytes:
                raise SizeLimitError(
                    f"The result is over the limit of {self.result_bytes / 1e6:g} MB. "
                    "Ask for less, or use the command line, which has no limit."
                )
        return bytes(body)

    def check_events(self, count: int) -> None:
        if count > self.events:
            raise SizeLimitError(
                f"{count:,} events pass these filters, and the limit is {self.events:,}. "
                "Add a filter, or use the command line, which has no limit."
            )
