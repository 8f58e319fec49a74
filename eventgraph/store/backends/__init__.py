"""What differs between SQLite and PostgreSQL: connecting, transactions, upkeep, and a few SQL functions."""
