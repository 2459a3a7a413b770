"""What holds across sentences: mentions, likely relations and their structure."""
