"""Everything that Triptych knows and does, without Qt."""
