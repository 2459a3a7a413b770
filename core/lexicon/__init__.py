"""Rolesets and label inventories."""
