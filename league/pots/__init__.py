"""A venue's three pots, the hands that win two of them, and the game at which all are paid.

A pot is stored nowhere. It is its account's balance over the venue's games so far, so a
correction reaches it, and what one jackpot game leaves unwon is there for the next.
"""
