"""Where the project's ontology, migrations and queries are.

In a checkout the three folders here are links to the top-level ones; a wheel holds the folders themselves.
"""

from pathlib import Path

_HERE = Path(__file__).parent
MIGRATIONS = _HERE / "migrations"
ONTOLOGY = _HERE / "ontology" / "eventgraph.owl"
QUERIES = _HERE / "queries"
