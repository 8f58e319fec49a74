"""Changes to a store: adding, reading again, importing and removing."""
