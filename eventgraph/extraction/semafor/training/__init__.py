"""Learning SEMAFOR_E's weights from labelled sentences. `training/own` reads the labels and writes the folder."""
