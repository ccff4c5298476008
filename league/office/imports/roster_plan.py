"""Imports a roster. It adds players and fills in what is empty, and overwrites nothing."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime

from core import audit
from core.audit import Actor
from core.formats import pluralize
from core.refusal import Refusal
from league.office.imports.corrections import former_values
from league.office.imports.matched_players import PeopleMatch, store_people
from league.office.imports.models import ImportRun
from league.office.imports.plan import Answers, ImportPlan
from league.office.imports.player_matching import add_person_problem, match_players
from league.office.imports.readers.contents import Roster, RosterEntry
from league.office.imports.readers.problems import Findings, limit_warnings
from league.office.imports.undo_log import load_by_id, log_records
from league.standings.totals import set_staff
from venues.players.models import Player
from venues.players.records import anonymised_numbers, check_birth_date

_DETAILS = {"email": "e-mail address", "phone": "phone", "born_on": "birth date", "notes": "note"}


@dataclass
class RosterPlan(ImportPlan):
    roster: Roster
    people: PeopleMatch
    fills: dict[int, dict[str, object]] = field(default_factory=dict)  # by position in the file

    @property
    def new_people(self) -> list[int]:
        return list(filter(self.people.is_new, range(len(self.roster.members))))

    @property
    def filled(self) -> list[int]:
        return [n for n in self.fills if n in self.people.found and not self.people.is_new(n)]

    @property
    def counts(self) -> dict[str, int]:
        return {
            "players_new": len(self.new_people),
            "players_filled": len(self.filled),
            "spellings": len(self.people.spellings),
        }

    def apply(self, by: Actor, run: ImportRun) -> None:
        numbers, made = store_people(by, run, self.people, self.new_people)
        players, new = load_by_id(Player, [numbers[n] for n in self.fills]), set(made)
        filled = defaultdict(list)
        for position, values in self.fills.items():
            player = players[numbers[position]]
            if player in new:
                for name, value in values.items():
                    setattr(player, name, value)
                continue
            details = {name: value for name, value in values.items() if name in _DETAILS}
            audit.change(by, "edited", player, details, reason=f"Imported from {run.name}")
            if "staff" in values:
                set_staff(by, player, True)
            for name in values:
                filled[name].append(player)
        log_records(run, made)
        for name, own in filled.items():
            log_records(run, own, name)


def plan_roster(roster: Roster, settled: Answers, now: datetime) -> RosterPlan:
    findings = Findings(roster.file_name)
    people = match_players([member.person for member in roster.members], {}, settled, findings)
    if erased := _anonymised(roster, people):
        others = [each for n, each in enumerate(roster.members) if n not in erased]
        plan = plan_roster(replace(roster, members=others), settled, now)
        plan.findings.warn(f"Left out, for being anonymized: {pluralize(len(erased), 'player')}.")
        return plan
    former = former_values(Player)
    plan = RosterPlan(findings, roster, people, player_questions=people.questions)
    players, differences = load_by_id(Player, people.found.values()), []
    held: dict[int, dict[str, object]] = defaultdict(dict)  # two rows may be one player
    for number, player in players.items():
        held[number] = _details(player)
    for position, member in enumerate(roster.members):
        try:
            check_birth_date(member.born_on, now.date())
        except Refusal as refusal:
            add_person_problem(findings, member.person, refusal.message)
        has, given = held[people.identity(position)], _details(member)
        differences += [
            f"{member.person.name}'s {_DETAILS[name]} stays {has[name]}. The file has {value}."
            for name, value in given.items()
            if has.get(name, value) != value
        ]
        fills = {name: value for name, value in given.items() if name not in has}
        for name, value in list(fills.items()):
            if str(value) in former.get((people.identity(position), name), ()):
                del fills[name]
                what = _DETAILS.get(name, "mark as staff")
                differences.append(f"{member.person.name}'s {what} was removed, and stays so.")
        if fills:
            plan.fills[position] = fills
            has |= fills
    findings.warn(*limit_warnings(differences, "details differ, and stay as they are", 200))
    return plan


def _anonymised(roster: Roster, people: PeopleMatch) -> set[int]:
    """Returns the rows of one of our exports whose players have been anonymised since."""
    numbers = {n: each.person.number for n, each in enumerate(roster.members) if each.person.number}
    if not any(people.found.get(n) == number for n, number in numbers.items()):
        return set()  # they are another league's numbers
    erased = set(anonymised_numbers())
    return {n for n, number in numbers.items() if number in erased and n not in people.found}


def _details(someone: Player | RosterEntry) -> dict[str, object]:
    return {name: value for name in (*_DETAILS, "staff") if (value := getattr(someone, name))}
