"""`python -m eventgraph`, and the `eventgraph` command."""

import gc

from eventgraph.processes import collect_seldom


def main() -> None:
    collect_seldom()
    from eventgraph.cli.app import run  # workers import this module too, and need none of the CLI

    try:
        run()
    finally:
        gc.freeze()  # or the exit would begin by looking through every object


if __name__ == "__main__":
    main()
