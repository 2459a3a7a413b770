"""Models that propose graphs and trees."""
