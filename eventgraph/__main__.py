"""`python -m eventgraph`, and the `eventgraph` command."""


def main() -> None:
    from eventgraph.cli.app import run  # workers import this module too, and need none of the CLI

    run()


if __name__ == "__main__":
    main()
