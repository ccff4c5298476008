"""Programs that a test may need and a machine may lack."""

import ctypes.util
import os

import pytest


def need(present, what):
    """Skip with a plain note. CI installs everything, so there a skip would hide a fault."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


def need_pango():
    need(ctypes.util.find_library("pango-1.0"), "Pango")
