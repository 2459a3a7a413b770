"""Limits on input, far above real data. Past them Triptych refuses instead of hanging."""

FILE_BYTES = 1 << 30
SENTENCE_WORDS = 1000
SENTENCE_CHARACTERS = 500_000
GRAPH_DEPTH = 150
GRAPH_NODES = 1000
