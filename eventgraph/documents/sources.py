"""From paths to the files that they stand for: those in folders, those in archives, and standard input."""

import io
import os
import stat
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path, PurePath, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO

from eventgraph.documents import limits
from eventgraph.documents.document import Note
from eventgraph.documents.limits import MB, UNPACKED_BYTES, WHOLE_FILE_BYTES, check_unpacked
from eventgraph.documents.text import decoded
from eventgraph.errors import InputError

STDIN = "-"
COMPRESSIONS = {".gz": "gzip", ".zst": "zstd", ".bz2": "bz2", ".xz": "lzma"}  # each a module of `compression`
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1  # among a zip member's flags
# What lies beside articles, and is not one of them.
_ABOUT_THE_FOLDER = ("readme", "license", "licence", "copying")
_LITTER = ("desktop.ini", ".db", "-wal", "-shm")  # Thumbs.db, and a store in the same folder


@dataclass(frozen=True)
class Source:
    where: str  # for a message
    name: str | None  # of the file, which standard input lacks
    path: str | None  # absolute, and going on into an archive
    size: int
    open: Callable[[], IO[bytes]]
    archive_size: int | None = None  # of the file on disk, if this one lies within it

    @property
    def is_packed(self) -> bool:
        return self.archive_size is not None

    @property
    def unpacked_limit(self) -> int:
        return limits.unpacked_limit(self.archive_size or self.size)

    def check_nodes(self, count: int) -> None:
        limits.check_nodes(count, self.archive_size or self.size)

    @property
    def suffix(self) -> str:
        return PurePath(self.name or "").suffix.lower()

    def whole(self) -> bytes:
        if self.size > WHOLE_FILE_BYTES:
            raise InputError(f"it is over the limit of {WHOLE_FILE_BYTES // MB} MB for a file of its kind")
        with self.open() as stream:
            return stream.read()

    def whole_text(self) -> str:
        return decoded(self.whole())

    def office_package(self) -> IO[bytes]:
        """A Word or Excel file is a zip archive, and is held to the same limit."""
        content = io.BytesIO(self.whole())
        archive = zipfile.ZipFile(content)
        _check_zip(archive, self)
        self.check_nodes(sum(_count_elements(archive, member) for member in archive.infolist()))
        return content


def found_paths(paths: Iterable[str]) -> list[Path | None]:
    """The named files and those in the named folders, in a fixed order, each once. None is standard input."""
    found: dict[Path | None, Path | None] = {}
    for given in paths:
        if given == STDIN:
            found[None] = None
        elif not os.path.exists(given):
            raise InputError(f"There is no file or folder {given[:200]!r}.")
        else:
            for file in _folder_files(Path(given)) if os.path.isdir(given) else [Path(given)]:
                found.setdefault(Path(os.path.realpath(file)), file)
    return list(found.values())


@contextmanager
def opened(path: Path | None) -> Iterator[Source]:
    """A pipe is copied to a file first, as some formats are read twice or from their end."""
    if path and (path.is_file() or not path.exists()):
        yield Source(str(path), path.name, str(path.resolve()), path.stat().st_size, lambda: path.open("rb"))
        return
    with TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with copy.open("wb") as file, path.open("rb") if path else sys.stdin.buffer as pipe:
            while block := pipe.read(MB):
                file.write(block)
                if file.tell() > UNPACKED_BYTES:
                    raise InputError(f"it is over the limit of {UNPACKED_BYTES // MB:,} MB for a pipe")
        yield Source(str(path or "standard input"), None, None, copy.stat().st_size, lambda: copy.open("rb"))


def decompressed(source: Source, extension: str) -> Source:
    """Unpacked once for nothing, so that a cut-off or endless archive is refused before any of it is used."""

    @contextmanager
    def unpacking() -> Iterator[IO[bytes]]:
        with source.open() as packed, import_module(f"compression.{COMPRESSIONS[extension]}").open(packed) as stream:
            yield stream

    size, limit = 0, source.unpacked_limit
    with unpacking() as stream:
        while block := stream.read(MB):
            check_unpacked(size := size + len(block), limit)
    name = source.name and source.name[: -len(extension)] if source.suffix == extension else source.name
    return replace(source, name=name, size=size, open=unpacking, archive_size=source.size)  # type: ignore[arg-type]


def zip_members(source: Source) -> Iterator[Source | Note]:
    """Nothing is written to disk, and no member can unpack to more than it declares."""
    with source.open() as stream, zipfile.ZipFile(stream) as archive:
        _check_zip(archive, source)
        files = [member for member in archive.infolist() if not member.is_dir()]
        wanted = _wanted([PurePosixPath(_member_name(member)) for member in files])
        if not wanted:
            raise InputError("the archive has nothing to read")
        for name, member in ((name, files[at]) for name, at in wanted):
            path = source.path and f"{source.path}{os.sep}{name}"
            opener = partial(_open_member, archive, member)
            if stat.S_ISLNK(member.external_attr >> 16):
                yield Note(f"{source.where}/{name}", "it is a link, and was passed over")
            else:
                yield Source(f"{source.where}/{name}", name.name, path, member.file_size, opener, source.size)


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS and Linux write names in UTF-8 without the flag that says so."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _count_elements(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> int:
    with _open_member(archive, member) as stream:
        blocks = iter(partial(stream.read, MB), b"")
        return sum(block.count(b"<") - block.count(b"</") for block in blocks)


def _check_zip(archive: zipfile.ZipFile, source: Source) -> None:
    check_unpacked(sum(member.file_size for member in archive.infolist()), source.unpacked_limit)


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise InputError("it needs a password")
    return archive.open(member)


def _folder_files(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"Cannot list {error.filename}: {error.strerror}.")

    files = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names)
        files += [path.relative_to(folder) for path in paths if path.is_file() or not path.exists()]  # not a socket
    if not (wanted := _wanted(files)):
        raise InputError(f"There is nothing to read in {str(folder)!r}.")
    return [folder / name for name, _ in wanted]


def _wanted(files: Iterable[PurePath]) -> list[tuple[PurePath, int]]:
    """In order, each with its place among those given. A browser saves a page's pictures and scripts in a folder."""
    numbered = [(file, at) for at, file in enumerate(files)]
    assets = {file.with_name(f"{file.stem}_files") for file, _ in numbered if file.suffix.lower() in (".html", ".htm")}
    return sorted(
        (file, at)
        for file, at in numbered
        if not any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in file.parts)
        and not (file.stem.lower() in _ABOUT_THE_FOLDER or file.name.lower().endswith(_LITTER))
        and assets.isdisjoint(file.parents)
    )
