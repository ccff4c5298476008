"""House rules in words: each option's label, the sentences that players read, and their topics."""
