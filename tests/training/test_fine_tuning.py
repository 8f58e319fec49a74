import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

torch = pytest.importorskip("torch", reason="needs the training extra")

from training import tiny_run  # noqa: E402

from eventgraph.extraction.candidates import EncoderCandidates  # noqa: E402
from eventgraph.language.analyser import Analyser  # noqa: E402
from eventgraph.model_folder import ModelFolder, write_manifest, write_table  # noqa: E402
from eventgraph.schema.lexicon import lexicon_table  # noqa: E402
from eventgraph.training.corpora.examples import Example  # noqa: E402
from eventgraph.training.encoder.export import export_network  # noqa: E402
from eventgraph.training.encoder.name_swaps import NameSwaps  # noqa: E402
from eventgraph.training.encoder.restore import restore  # noqa: E402
from eventgraph.training.encoder.teaching import Teacher  # noqa: E402

LABELS = tiny_run.LABELS


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    torch.set_num_threads(1)
    return tiny_run.train(tiny_run.tiny_network(), tiny_run.EXAMPLE, 40, tmp_path_factory.mktemp("work"))


def exported(network, folder):
    export_network(network, LABELS, folder)
    write_table(
        folder, "language", {"vocabulary": LABELS.vocabulary, "tags": LABELS.tags, "lemmas": {"N": {}, "V": {}}}
    )
    frames = {"frames": list(LABELS.roles), "roles": LABELS.roles, "types": list(LABELS.roles)}
    write_table(folder, "frames", frames | lexicon_table(tiny_run.LEXICON))
    for name in ("structure", "weights", "linking"):
        write_table(folder, name, {})
    write_manifest(folder)
    return ModelFolder(folder)


def likely_fillers(model):
    candidates, (sentence,) = EncoderCandidates(model), Analyser(model).analyse(" ".join(tiny_run.WORDS))
    (trigger,) = candidates.triggers(sentence)
    (fillers,) = candidates.fillers(sentence, [(trigger, "Killing")])
    assert max(trigger.options, key=lambda option: option[1]["encoder odds"])[0].frame == "Killing"
    return {
        (role, filler.start, filler.end)
        for filler in fillers
        for role, evidence in filler.options
        if evidence["encoder probability"] > 0.5
    }


def test_a_tiny_model_is_trained_exported_read_back_and_exported_again(trained):
    wanted = {("Killer", 0, 1), ("Victim", 2, 3), ("Time", 3, 4), ("Time", 4, 6)}
    first = exported(trained, Path("first"))
    assert likely_fillers(first) == wanted
    restored = tiny_run.tiny_network(seed=1)
    restore(restored, LABELS, first)
    for name, weights in trained.state_dict().items():
        if not name.startswith(("frames.own", "frames.described", "roles.part_vectors")):  # these come back as sums
            assert (restored.state_dict()[name] - weights).abs().max() <= weights.abs().max() / 50, name
    assert likely_fillers(exported(restored, Path("second"))) == wanted


def test_a_student_learns_from_a_teachers_labels_alone(trained, tmp_path):
    def taught_by(network):
        teacher = Teacher(network, LABELS, tiny_run.PIECES, tiny_run.LEXICON, {"Death", "Killing"})
        return teacher.teach([Example(tiny_run.WORDS)])[0]

    student = tiny_run.train(tiny_run.tiny_network(seed=1), taught_by(trained), 40, tmp_path)
    example = taught_by(student)
    (target,) = example.taught
    assert (target.frame, example.tags["status"][1], example.tags["name"][3]) == ("Killing", "asserted", "B-DATE")
    best = {slot: max(shares, key=shares.get) for slot, shares in target.slots.items()}
    assert {slot: span for slot, span in best.items() if span} == tiny_run.SLOTS


def test_only_names_are_swapped():
    swaps = NameSwaps.found_in(["We met in Lima on Monday, in Lima by the Bank, near a bank in Orvik."])
    example = Example(["Police", "left", "Lima", "on", "Monday", "for", "the", "Bank"])
    found = {" ".join(swaps.swapped(example, Random(seed)).words) for seed in range(20)}
    assert found == {"Police left Lima on Monday for the Bank", "Police left Orvik on Monday for the Bank"}


def test_an_interrupted_run_ends_with_the_weights_of_an_unbroken_one():
    def train(*arguments):
        return subprocess.run(
            [sys.executable, tiny_run.__file__, *arguments], capture_output=True, text=True, check=False
        )

    unbroken = train("unbroken")
    assert unbroken.returncode == 0, unbroken.stderr
    assert "interrupted" in train("resumed", "6").stderr
    assert train("resumed", "5").stdout == unbroken.stdout  # it would fail if it took more than the last four steps
