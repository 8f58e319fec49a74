"""What each change to a store says that it did."""

from dataclasses import dataclass

from eventgraph.documents.document import Failure, Note


@dataclass(frozen=True)
class Replacement:
    """A text that a later version stands in place of. It stays in the store."""

    name: str  # its URL or id
    earlier: str  # IRIs
    later: str
    other_schemas: tuple[str, ...] = ()  # which had read the earlier text, and have yet to read the later one

    def __str__(self) -> str:
        line = f"{self.name}: {self.later} replaces an earlier version, kept as {self.earlier}"
        if self.other_schemas:
            line += f"; for its events of {', '.join(self.other_schemas)}, run `reextract` with that schema's model"
        return line


@dataclass(frozen=True)
class IngestReport:
    added: int
    updated: int  # edited since they were stored, or stored by another model
    unchanged: int
    failures: tuple[Failure, ...]
    solver_timeouts: int
    notes: tuple[Note, ...] = ()
    replaced: tuple[Replacement, ...] = ()

    def __str__(self) -> str:
        return f"{self.added} added, {self.updated} updated, {self.unchanged} unchanged, {len(self.failures)} failed"


@dataclass(frozen=True)
class ImportReport:
    triples: int  # read from the file, whether or not the store had them
    graphs: tuple[str, ...]  # the user's own that the file added to
    documents: int  # those of an export that the store lacked
    corrections: int = 0  # likewise
    refused: tuple[str, ...] = ()  # an export's corrections that the store's own contradict
    waiting: tuple[str, ...] = ()  # as in a `CorrectionReport`

    def __str__(self) -> str:
        named = f"<{self.graphs[0]}>" if len(self.graphs) == 1 else f"{len(self.graphs)} graphs"
        places = [named] if self.graphs else []
        if self.documents or not self.graphs:
            places.append(f"{self.documents} new document(s)")
        corrections = f", with {self.corrections} new correction(s)" if self.corrections else ""
        return f"{self.triples} triples read into {' and '.join(places)}{corrections}"


@dataclass(frozen=True)
class RemovalReport:
    documents: tuple[str, ...]  # their IRIs
    graphs: tuple[str, ...]  # imported ones, and users' schemas
    earlier_versions: tuple[str, ...] = ()  # of those documents, which go with them
    held_by: tuple[str, ...] = ()  # a sentence for each thing that still holds some of the text

    def __str__(self) -> str:
        versions = f", {len(self.earlier_versions)} earlier version(s)" if self.earlier_versions else ""
        return f"{len(self.documents)} document(s){versions} and {len(self.graphs)} imported graph(s)"


@dataclass(frozen=True)
class BackupReport:
    documents: int  # with a text
    earlier_versions: int
    corrections: int

    def __str__(self) -> str:
        counts = self.documents, self.earlier_versions, self.corrections
        return "{} text(s), {} earlier version(s) and {} correction(s)".format(*counts)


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
