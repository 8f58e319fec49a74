"""The release. A store notes it beside each document, so raise it whenever the same text would give other triples."""

VERSION = "0.2.0"
