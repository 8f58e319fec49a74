"""A copy of a model that knows more trigger words. Nothing is trained."""

import re
import shutil
import tomllib
from collections import defaultdict
from pathlib import Path

from eventgraph.documents.document import StrPath
from eventgraph.documents.text import read_text
from eventgraph.errors import InputError, ModelError
from eventgraph.model_folder import MANIFEST, ModelFolder, write_manifest, write_table
from eventgraph.schema.inflection import unit_forms
from eventgraph.schema.lexicon import Sense, TriggerLexicon, lexicon_from, lexicon_table
from eventgraph.schema.types import load_schema

_UNIT = re.compile(r"[^\W\d_][\w' -]*\.[vna]")
_EXAMPLE = 'Arrest = ["collar.v", "round-up.n"]'


def add_triggers(words: StrPath, output: StrPath, model: StrPath | None = None) -> int:
    """Copy a model, by default the built-in one, with the words of a TOML file. Returns how many of them are new."""
    source, folder = ModelFolder(Path(model) if model else None), Path(output)
    if source.schema:
        raise ModelError(f"The model in {source.path} is of your own schema, which learns its triggers from labels.")
    source.verify()
    if folder.resolve() == source.path.resolve():
        raise ModelError("Give --output another folder than the model's own.")
    if folder.exists() and any(folder.iterdir()) and not (folder / "frames.json").exists():
        raise ModelError(f"{str(folder)!r} holds other files. Give --output a new folder.")
    table = source.table("frames")
    senses = dict(lexicon_from(table).senses)
    irregular, added = _forms_by_lemma(source), set()
    for sense in _read_senses(Path(words)):
        for form in unit_forms(sense.unit, irregular):
            # A sense that we have added is replaced, since the encoder's doubt may have been pruning it.
            others = [known for known in senses.get(form, ()) if known != sense._replace(is_new=False)]
            if all((known.frame, known.unit) != (sense.frame, sense.unit) for known in others):
                senses[form] = (*others, sense)
                added.add(sense)
    if unknown := {sense.frame for sense in added}.difference(table["roles"]):
        raise ModelError(f"The model in {source.path} was trained without the type {min(unknown)}.")
    shutil.copytree(
        source.path, folder, ignore=shutil.ignore_patterns(MANIFEST), copy_function=shutil.copyfile, dirs_exist_ok=True
    )
    write_table(folder, "frames", table | lexicon_table(TriggerLexicon(senses)))
    write_manifest(folder)
    return len(added)


def _read_senses(path: Path) -> list[Sense]:
    try:
        written = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} cannot be read ({error}). A line looks like: {_EXAMPLE}") from error
    senses = []
    for name, units in written.items():
        for unit in units if isinstance(units, list) else [units]:
            if not (isinstance(unit, str) and _UNIT.fullmatch(unit.strip())):
                raise InputError(f"{path}: {unit!r} must be a word with .v, .n or .a after it, as in: {_EXAMPLE}")
            senses.append(Sense(load_schema()[name].name, unit.strip().lower(), is_expanded=True, is_new=True))
    if not senses:
        raise InputError(f"{path} lists no word. A line looks like: {_EXAMPLE}")
    return senses


def _forms_by_lemma(model: ModelFolder) -> dict[str, dict[str, set[str]]]:
    """The inflected verbs and nouns that the model knows, which stand in for WordNet's irregular forms."""
    found: dict[str, dict[str, set[str]]] = {"v": defaultdict(set), "n": defaultdict(set)}
    for tag, lemmas in model.table("language")["lemmas"].items():
        for form, lemma in lemmas.items():
            found[tag.lower()][lemma].add(form)
    return found
