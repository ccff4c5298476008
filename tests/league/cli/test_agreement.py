"""The stored standings and field are the file's, whatever the file and the rules."""

import csv
import io
import random
from datetime import date, timedelta

import pytest

# Some share a slug, and some are one name in several spellings.
VENUES = [
    "The Anchor",
    "THE ANCHOR",
    "Café Noir",
    "Cafe Noir",
    "Cafe Noir 2",
    "League",
    "酒場",
    "!",
]
NAMES = ["Ada Reyes", "Bo", "Émile", "Emile", "=1+1", "Lind, Bo", "Zoë", "zed", "李雷", "Jo", "Jo"]
COLUMNS = "date venue game player player_id place entrants knockouts bonus points guest buy_in paid"
CHOICES = {
    "points": [
        [
            "places = [10, 7, 5]",
            "reverse_order = true",
            'formula = "10 * sqrt(n / r) + k"',
            'formula = "pool / paid / r + rebuys"',
        ],
        ["", "attendance = 1", 'attendance = 2.5\nattendance_per = "night"'],
        ["", "knockout = 0.5"],
        ["", "decimals = 0", "decimals = 6"],
        ["", 'ties = "best"'],
        ["", "", "minimum_entrants = 4"],
    ],
    "season": [
        ["", 'boards = "league"', 'boards = "venue_weekday"', "league_board = { best = 2 }"],
        ["", "best = 2", "drop_worst = 1", 'total = "mean"'],
        ["", "decimals = 1"],
        ["", "minimum_games = 2"],
        ["", "tie_breaks = []", 'tie_breaks = ["head_to_head", "latest", "knockouts"]'],
    ],
    "playoffs": [
        ["top = 1", "top = 3", "top_percent = 30", "everyone_with_points = true"],
        ["", "winners = true", "perfect_attendance = true"],
        ["", 'duplicates = "pass_down"', 'duplicates = "extra_chips"\nextra_chips = 50'],
        ["chips = 1000", "chips_per_point = 10\nchips_per_knockout = 5"],
        ["", "chips_per_win = 9\nchips_by_rank = [{ to_rank = 2, chips = 70 }]"],
    ],
}


def invent_rules(chance):
    return "\n".join(
        f"[{section}]\n" + "\n".join(map(chance.choice, keys)) for section, keys in CHOICES.items()
    )


def invent_rows(chance):
    def sometimes(*values):
        return chance.choice(values) if chance.random() < 0.2 else ""

    games = {
        (date(2026, 1, 5) + timedelta(chance.choice([0, 1, 7, 8])), venue, chance.randint(1, 2))
        for venue in chance.choices(VENUES[1:], k=chance.choice([3, 25]))
    }
    for day, venue, number in sorted(games):
        players = chance.sample(range(len(NAMES)), chance.randint(1, 8))
        entrants = sometimes(len(players) + 3)
        for place, player in enumerate(players, 1):
            name = NAMES[player]
            yield [
                day,
                chance.choice(VENUES[:2]) if venue == VENUES[1] else venue,
                number,
                sometimes(name.upper(), f" {name.lower()}") or name,
                f"id{20 - player}" if name == "Jo" else "",
                sometimes(max(place - 1, 1), place + 1, " ") or place,
                entrants,
                sometimes(1, 3),
                sometimes(-20, 0.125),
                sometimes(0, 7.5, " ", " "),
                sometimes("yes"),
                10,
                sometimes(0, 20.5),
            ]


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([COLUMNS.split(), *rows])
    return out.getvalue()


@pytest.mark.parametrize("seed", range(20))
def test_the_league_agrees_with_the_file_in_any_row_order(seed, empty, barleague, write):
    def run(*words):
        result = barleague(*words)
        assert result.exit_code == 0, result.stderr
        return result.stdout_bytes

    chance = random.Random(seed)
    rules, rows = write(invent_rules(chance), "rules.toml"), list(invent_rows(chance))
    file = write(as_csv(rows))
    shuffled = write(as_csv(chance.sample(rows, len(rows))), "shuffled.csv")
    season = ("season", "add", "S", "--start=2026-01-01", "--end=2026-01-31", "--rules", rules)
    steps = [("import", shuffled), season]
    for step in steps if "paid" in rules.read_text() else chance.sample(steps, 2):
        run(*step)

    form = f"--format={chance.choice(['csv', 'json', 'table'])}"
    scored = run("score", file, "--rules", rules, form)
    assert run("standings", "--season=S", form) == scored
    run("tick")
    assert run("standings", "--season=S", form) == scored
    assert run("field", "--season=S", form) == run("qualify", file, "--rules", rules, form)


def test_a_season_of_guests_alone_agrees_too(empty, barleague, write):
    file = write("date,player,place,guest\n2026-01-06,Ada,1,yes")
    barleague("season", "add", "S", "--start=2026-01-01", "--end=2026-01-31")
    barleague("import", file)
    assert barleague("tick").exit_code == 0
    assert barleague("field", "--season=S").stdout == barleague("qualify", file).stdout
