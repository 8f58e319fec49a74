"""The command line: a module a command, each a thin shell over `EventGraph`."""
