"""Scores against gold, agreement between annotators, and adjudication."""
