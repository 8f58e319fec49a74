"""A model on disk: ONNX graphs and JSON tables, listed with their checksums in `manifest.json`."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import onnxruntime

from eventgraph.errors import ModelError

BUILT_IN = Path(__file__).with_name("model")
MANIFEST = "manifest.json"
_FORMAT = 2
# The graphs of format 1 do not name their outputs. They come in this order.
_OUTPUTS_IN_FORMAT_1 = {
    "encoder": ("vectors", "word_vectors", "tags", "arcs", "happened"),
    "frames": ("scores",),
    "roles": ("starts", "ends", "pairs", "absent"),
}
_FILES = ("encoder.onnx", "frames.onnx", "roles.onnx", "language.json", "frames.json", "structure.json", "weights.json")
# A user's model has its own copy of these, so that it reads the same whichever encoder a later release ships.
BORROWED_FILES = ("encoder.onnx", "language.json", "structure.json")
_OPTIONAL_FILES = ("linking.json",)  # a folder that lacks one uses the built-in model's
_OWN_FILES = (*BORROWED_FILES, "schema.json", "semafor.json")


class Graph:
    """An ONNX graph whose outputs are read by name."""

    def __init__(self, session: onnxruntime.InferenceSession, names_in_format_1: Sequence[str]) -> None:
        self._session = session
        stored = [output.name for output in session.get_outputs()]
        is_named = names_in_format_1[0] in stored
        self._stored_names = dict(zip(stored if is_named else names_in_format_1, stored, strict=True))
        self._only_wanted = onnxruntime.RunOptions()
        self._only_wanted.only_execute_path_to_fetches = True

    def run(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        return dict(zip(self._stored_names, self._session.run(None, inputs), strict=True))

    def run_for(self, output: str, inputs: Mapping[str, Any]) -> Any:
        """One output, with only the part of the graph that leads to it."""
        return self._session.run([self._stored_names[output]], inputs, self._only_wanted)[0]


class ModelFolder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or BUILT_IN
        manifest = self._bytes(MANIFEST)
        try:
            stored = json.loads(manifest)
            if stored["format"] not in (1, _FORMAT):
                raise ModelError(f"The model in {self.path} was made for another version of eventgraph.")
            self.schema: str | None = stored.get("schema")  # the name of a user's
            self._checksums = {name: stored["sha256"][name] for name in (_OWN_FILES if self.schema else _FILES)}
            self._checksums |= {name: stored["sha256"][name] for name in _OPTIONAL_FILES if name in stored["sha256"]}
        except (ValueError, KeyError, TypeError) as error:
            raise self._damaged(f"{MANIFEST} cannot be understood") from error
        self.version = hashlib.sha256(json.dumps(self._checksums).encode()).hexdigest()[:16]

    def verify(self) -> None:
        """Fail now if any file is damaged, rather than in the middle of a job."""
        for name in self._checksums:
            self._checked(name)

    def has_table(self, name: str) -> bool:
        return f"{name}.json" in self._checksums

    def table(self, name: str) -> Any:
        return json.loads(self._checked(f"{name}.json"))

    def graph(self, name: str) -> Graph:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # documents in parallel scale better than threads on one sentence
        options.enable_mem_pattern = False  # a plan for each sentence length costs more than it saves
        options.log_severity_level = 3
        unfused = ["SkipLayerNormFusion"]  # the fused operator takes several times as long as its two parts
        stored = self._checked(f"{name}.onnx")
        session = onnxruntime.InferenceSession(stored, options, ["CPUExecutionProvider"], disabled_optimizers=unfused)
        return Graph(session, _OUTPUTS_IN_FORMAT_1[name])

    def _checked(self, name: str) -> bytes:
        content = self._bytes(name)
        if hashlib.sha256(content).hexdigest() != self._checksums[name]:
            raise self._damaged(f"{name} does not match its checksum")
        return content

    def _bytes(self, name: str) -> bytes:
        if not self.path.is_dir():
            raise ModelError(f"There is no model folder {str(self.path)!r}.")
        try:
            return (self.path / name).read_bytes()
        except OSError as error:
            raise self._damaged(f"{name} cannot be read ({error.strerror})") from error

    def _damaged(self, cause: str) -> ModelError:
        cure = "Reinstall eventgraph." if self.path == BUILT_IN else "Copy or train it again."
        return ModelError(f"The model in {self.path} is damaged: {cause}. {cure}")


def write_table(folder: Path, name: str, table: object) -> None:
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    (folder / f"{name}.json").write_bytes(f"{text}\n".encode())


def write_manifest(folder: Path, schema: str | None = None) -> None:
    files = _OWN_FILES if schema else (*_FILES, *(name for name in _OPTIONAL_FILES if (folder / name).exists()))
    checksums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in files}
    manifest = {"format": _FORMAT, "sha256": checksums} | ({"schema": schema} if schema else {})
    (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=2).encode() + b"\n")
