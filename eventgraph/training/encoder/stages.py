"""What the student and the teacher read in each stage of training, and at which learning rates."""

from eventgraph.language.pieces import Pieces
from eventgraph.training.corpora.examples import Example
from eventgraph.training.encoder.curriculum import Curriculum, Pool
from eventgraph.training.encoder.fine_tuning import Stage
from eventgraph.training.encoder.training_data import TrainingData


def broad_stage(data: TrainingData, pieces: Pieces, times: float = 1) -> Stage:
    """Every corpus, with many of FrameNet's exemplars, which are all that there is for the rarer frames."""
    pools = [
        Pool.repeated(data.framenet_texts("train"), 2 * times),
        Pool.repeated(data.labelled_news("train"), times),
        Pool.repeated(data.treebanks, 0.7 * times),
        Pool.repeated(data.names, times),
        Pool.repeated(data.propbank, times),
        Pool.repeated(data.maven, 0.5 * times),
        *data.exemplar_draws(round(30_000 * times)),
    ]
    return Stage("student-broad", _curriculum(data, pools, pieces), 1.8e-4, 7e-4, last_share=0.8)


def taught_stage(data: TrainingData, pieces: Pieces, taught: list[Example]) -> Stage:
    """The teacher's labels, with enough true ones to keep the trees."""
    pools = [
        Pool.repeated(taught, 2),
        Pool.repeated(data.framenet_texts("train"), 1),
        Pool.repeated(data.treebanks, 0.5),
        *data.exemplar_draws(8_000),
    ]
    return Stage("student-taught", _curriculum(data, pools, pieces), 1.6e-4, 6e-4, last_share=0.8)


def final_stage(data: TrainingData, pieces: Pieces) -> Stage:
    """The true labels on running text, which the student ends on."""
    pools = [
        Pool.repeated(data.framenet_texts("train"), 4),
        Pool.repeated(data.labelled_news("train"), 3),
        Pool.repeated(data.treebanks, 1),
        Pool.repeated(data.names, 1),
        *data.exemplar_draws(14_000),
    ]
    return Stage("student-final", _curriculum(data, pools, pieces), 1.4e-4, 5e-4)


def teacher_stage(data: TrainingData, pieces: Pieces) -> Stage:
    """The teacher also reads the parts that are kept from the student."""
    pools = [
        Pool.repeated(data.framenet_texts("train", "stack"), 3),
        Pool.repeated(data.labelled_news("train", "stack"), 1.5),
        Pool.repeated(data.names, 0.5),
        *data.exemplar_draws(12_000),
    ]
    return Stage("teacher", _curriculum(data, pools, pieces), 6e-5, 4e-4)


def _curriculum(data: TrainingData, pools: list[Pool], pieces: Pieces) -> Curriculum:
    return Curriculum(pools, pieces, data.framenet_lexicon, data.swaps)
