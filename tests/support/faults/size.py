import os

FULL = os.environ.get("BARLEAGUE_TEST_FAULTS") == "full"


def sized(usual, full):
    return full if FULL else usual
