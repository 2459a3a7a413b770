"""Node matching, differences, merging and metrics."""
