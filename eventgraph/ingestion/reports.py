"""What each change to a store says that it did."""

from dataclasses import dataclass

from eventgraph.documents.document import Failure, Note


@dataclass(frozen=True)
class IngestReport:
    added: int
    updated: int  # edited since they were stored, or stored by another model
    unchanged: int
    failures: tuple[Failure, ...]
    solver_timeouts: int
    notes: tuple[Note, ...] = ()

    def __str__(self) -> str:
        return f"{self.added} added, {self.updated} updated, {self.unchanged} unchanged, {len(self.failures)} failed"


@dataclass(frozen=True)
class ImportReport:
    triples: int  # read from the file, whether or not the store had them
    graphs: tuple[str, ...]  # the user's own that the file added to
    documents: int  # those of an export that the store lacked

    def __str__(self) -> str:
        named = f"<{self.graphs[0]}>" if len(self.graphs) == 1 else f"{len(self.graphs)} graphs"
        places = [named] * bool(self.graphs) + [f"{self.documents} new document(s)"] * bool(
            self.documents or not self.graphs
        )
        return f"{self.triples} triples read into {' and '.join(places)}"


@dataclass(frozen=True)
class RemovalReport:
    documents: tuple[str, ...]  # their IRIs
    graphs: tuple[str, ...]  # imported ones, and users' schemas

    def __str__(self) -> str:
        return f"{len(self.documents)} document(s) and {len(self.graphs)} imported graph(s)"


@dataclass(frozen=True)
class CorrectionReport:
    rules: int
    withdrawn: tuple[str, ...]  # the rules that the store had and the file lacks
    unused: tuple[str, ...]  # the new rules that fit no stored document
    documents: int  # read again
    waiting: tuple[str, ...] = ()  # the users' schemas whose events only their own models can read again

    def __str__(self) -> str:
        counts = self.rules, len(self.withdrawn), self.documents
        return "{} correction(s) stored, {} withdrawn, {} document(s) read again".format(*counts)
