"""Event types, their roles and relations, and the words that trigger them."""
