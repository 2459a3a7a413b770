"""The panes that the window always has."""
