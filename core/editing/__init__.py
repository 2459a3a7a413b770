"""Edits as functions from value to value, and the session that records them."""
