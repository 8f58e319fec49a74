"""EventRank's parameters."""

from dataclasses import dataclass

from eventgraph.errors import QueryError


@dataclass(frozen=True)
class Settings:
    """The numbers are the paper's."""

    is_paper: bool = False  # without our priors for position, sources and kind of event
    trigger_weight: float = 0.5  # lambda 1 of equation 11
    filler_weight: float = 0.5  # lambda 2
    damping: float = 0.85  # d of equation 12
    gamma: float | None = None  # of equation 13; by default 0.7, and 0.65 for parts

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None and not 0 <= value <= 1:
                raise QueryError(f"The {name.replace('_', ' ')} is between 0 and 1, not {value}.")
