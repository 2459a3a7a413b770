"""Finding sentences in a corpus, and fixing them by pattern."""
