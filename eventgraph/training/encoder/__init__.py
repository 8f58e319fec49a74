"""The encoder and its heads: the network, its training and its export. Only this package needs torch."""
