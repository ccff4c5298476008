import pytest

from scoring.rules_file import PRESETS, preset
from scoring.trial import Trial, try_rules
from tests.scoring.cast import rules


@pytest.mark.parametrize("name", PRESETS)
def test_presets_are_clean(name):
    assert try_rules(preset(name)) == Trial([], [])


@pytest.mark.parametrize(
    ("formula", "case"),
    [
        ("ln(n - r)", "n = 2, r = 2"),
        ("1 / (n - 137)", "n = 137, r = 1"),
        ("1 / (k - 1)", "n = 2, r = 1, k = 1"),
        ("10 ^ n", "n = 10, r = 1"),
    ],
)
def test_a_failing_formula_is_refused_naming_the_case(formula, case):
    [problem] = try_rules(rules(formula=formula)).problems
    assert problem.key == "points.formula"
    assert f"{case}:" in problem.message


def test_games_too_small_to_score_are_not_tried():
    assert not try_rules(rules(formula="1 / (n - 3)", minimum_entrants=4)).problems


@pytest.mark.parametrize(
    ("tried", "warning"),
    [
        (rules(places=[10, 20]), "2nd gets 20 and 1st gets 10"),
        (rules(formula="3 - r"), "4th gets -1"),
        (rules(pool_per_entrant=10, shares=[50, 30]), "80%, not 100%"),
        (rules(formula="log(n / r)"), "natural"),
        (rules(formula="sqrt(n * bc^2 / tc) / r"), "In a free game it fails"),
        (rules(formula="pool / r"), "1st would get 0"),
        (rules(bands=[{"from_entrants": 6, "places": [1]}]), "fewer than 6"),
        (rules(places=[1], knockout="0.5", decimals=0), "decimal places"),
        (rules(), "No place scores"),
        (rules(places=[1], playoffs={"duplicates": "extra_chips"}), "no amount"),
    ],
)
def test_oddities_are_accepted_with_a_warning(tried, warning):
    trial = try_rules(tried)
    assert not trial.problems
    [given] = trial.warnings
    assert warning in given
