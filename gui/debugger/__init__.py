"""Why the conversion came out as it did: the Why tab, stepping, and the rules against gold."""
