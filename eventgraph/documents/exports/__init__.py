"""Downloads from news databases, which hold many articles in one file."""
