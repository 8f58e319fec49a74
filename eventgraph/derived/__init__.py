"""What is worked out across articles. Each layer can be rebuilt from the documents' graphs; `layers.py` lists them."""
