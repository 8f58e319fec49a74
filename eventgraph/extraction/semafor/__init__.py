"""SEMAFOR_E (Judea and Strube 2015, section 3): the local model for a schema of the user's own."""
