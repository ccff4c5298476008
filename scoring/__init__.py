"""A poker league's arithmetic, as pure functions of its rules and its results.

The names exported here are public. The modules beneath are internal, and may change.
"""

from scoring.equity import icm
from scoring.points import place_points
from scoring.pots import payouts
from scoring.rules import Rules
from scoring.rules_file import RulesError, parse_rules, preset

__all__ = ["Rules", "RulesError", "icm", "parse_rules", "payouts", "place_points", "preset"]
