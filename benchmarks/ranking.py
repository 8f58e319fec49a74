"""Time `rank` and `summarize` as whole processes, and compare a sampled ranking with the exact one.

usage: python benchmarks/ranking.py STORE
"""

import sys
from itertools import islice

import numpy as np
from extraction import measure

from eventgraph import EventGraph, Selection, Settings, Status
from eventgraph.analysis.eventrank.relatedness import Relatedness
from eventgraph.analysis.eventrank.scores import event_rank, word_vectors_of
from eventgraph.analysis.querying import session_on
from eventgraph.analysis.search import selected_events
from eventgraph.store.database import Database

EXACT, TOP = 10_000, 100


def main() -> None:
    store = sys.argv[1]
    print(EventGraph(store).stats().statuses["asserted"], "asserted events")
    for command in (["rank"], ["summarize", "--status", "asserted"], ["events", "--type", "Attack"]):
        seconds, megabytes = measure([sys.executable, "-m", "eventgraph", *command, "--db", store])
        print(f"{' '.join(command)}: {seconds:.1f} s, {megabytes:.0f} MB")
    with session_on(Database(store)) as session:
        events = list(islice(selected_events(session, Selection(), [Status.ASSERTED]), EXACT))
    related = Relatedness(events, word_vectors_of(None), Settings())
    exact, sampled = event_rank(related, Settings.damping, EXACT), event_rank(related, Settings.damping)
    shared = len(set(np.argsort(-exact)[:TOP]) & set(np.argsort(-sampled)[:TOP]))
    print(f"of {len(events)} events, {shared} of the top {TOP} are the exact ones")
    print(f"correlation of the scores: {np.corrcoef(exact, sampled)[0, 1]:.4f}")


if __name__ == "__main__":
    main()
