"""The Document panel: temporal, modal and coreference relations."""
