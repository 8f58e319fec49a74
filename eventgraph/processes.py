"""What every process that eventgraph starts does first."""

import gc
import os
import signal
import threading


def collect_seldom() -> None:
    """At its usual rate the collector takes a third of the time that imports do, and we make few cycles."""
    gc.set_threshold(200_000)


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""

    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    collect_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
