"""Players' records, bans, staff accounts, and the links and logins that each is given."""

from core.accounts import Account
from core.auth.accounts import set_disabled
from core.auth.links import account_for_link, make_password_link
from core.auth.logins import account_of, start_login
from core.roles import Role
from league.contacts import player_logins, requests
from league.contacts.details import Contact, set_email_confirmed, take_contact
from league.contacts.models import AddressRequest
from league.games.bans import ban_player, lift_ban
from league.games.billing import set_host
from league.office.players.anonymising import anonymise_player
from league.office.players.editing import edit_player_as_office
from league.office.players.merging import merge_players, undo_merge
from league.office.players.splitting import games_to_split, split_player
from league.services.mail.choices import set_choices
from league.services.mail.letters import Letter, mail_player, read_unsubscribe_token
from league.services.staff import edit_staff
from tests.simulation.laws import CASH, HOST, NUMBERS, TYPED, TYPED_WORDS, Link
from tests.simulation.simulation import NothingToDo, move
from venues.players.models import Ban, Merge, Player
from venues.players.records import set_archived
from venues.results.revisions import revisions_of
from venues.signin.models import Reservation
from venues.signin.reservations import seats_taken
from venues.staff import Cover, add_cover, remove_cover
from venues.venue import Venue


def _new_address(sim):
    return f"new-{next(sim.numbers)}@example.org"


@move(2)
def a_player_is_edited(sim):
    player = sim.player()
    fields = ("name", "email", "phone", "notes", "born_on", "id_seen", "staff")
    values = {field: getattr(player, field) for field in fields}
    change = sim.pick(
        [
            {"name": f"Renamed {next(sim.numbers)}"},
            {"email": _new_address(sim)},
            {"email": sim.pick(["", _new_address(sim)])},
            {"notes": sim.typed()},
            {"staff": not player.staff},
        ]
    )
    if "notes" in change:
        sim.allow(TYPED, TYPED_WORDS.findall(player.notes))
    sim.do(edit_player_as_office, sim.office(), player, **values | change)


@move(0.7)
def a_host_takes_an_address(sim):
    contact = Contact(_new_address(sim), standings=sim.pick(["never", "game", "week"]))
    sim.do(take_contact, sim.staff(sim.any(Venue)), sim.player(), contact)


@move(0.5)
def a_player_chooses_their_mail(sim):
    choices = {"news": sim.chance(0.5), "cancellations": sim.chance(0.5)}
    sim.do(set_choices, sim.visitor(), sim.player(), **choices)


@move(1.5)
def a_player_is_sent_a_link(sim):
    player, now = sim.any(Player, lambda row: row.email and not row.merged_into_id), sim.clock.now
    number, address = player.id, player.email
    if sim.chance(0.5):
        letter = Letter("news", "News", ("Hello.",))
        if mail := sim.do(mail_player, sim.office(), player, "news", sim.typed(), letter):
            token = mail.unsubscribe_url.rpartition("/")[2]
            sim.links.append(
                Link(
                    "e-mail link", "players", number, address, lambda: read_unsubscribe_token(token)
                )
            )
    else:
        token = sim.do(
            player_logins.use_link, now, sim.do(player_logins.make_link, now, player), number
        )
        sim.links.append(
            Link("login", "players", number, address, lambda: player_logins.player_of(token, now))
        )


@move(2)
def a_player_is_banned(sim):
    venue, ends_on = sim.pick([None, sim.any(Venue)]), sim.pick([None, sim.day(0, 6)])
    state = sim.state
    expected = [
        each.player_id
        for table in (state.reservations, state.entries, state.seats)
        for each in table.values()
    ]
    number = sim.pick([*expected[-12:], sim.player().id])
    sim.allow(CASH)  # whoever gets the seat pays for it
    player = sim.any(Player, lambda row: row.id == number)
    sim.do(ban_player, sim.office(), player, venue, reason=sim.typed(), ends_on=ends_on)


@move(2)
def a_ban_is_lifted(sim):
    sim.allow(CASH)
    sim.do(lift_ban, sim.office(), sim.any(Ban, lambda row: not row.lifted))


@move(0.4)
def a_player_is_archived_or_brought_back(sim):
    player = sim.player()
    sim.allow(CASH)
    sim.do(set_archived, sim.office(), player, not player.archived)


def _pair(sim):
    sim.allow(NUMBERS)
    kept, state = sim.player(), sim.state
    lists = [placings for _, placings in state.results.values()] + [state.entries.values()]
    met = {e.player_id for each in lists if kept.id in {e.player_id for e in each} for e in each}
    others = set(sim.numbers_in_use()) - (met if sim.chance(0.9) else set())
    merged = sim.any(Player, lambda row: row.id in others)
    return sim.random.sample([kept, merged], 2)


@move(0.8)
def two_records_are_merged(sim):
    sim.allow(CASH)  # a freed seat may go to someone who then pays
    sim.do(merge_players, sim.office(), *_pair(sim))


@move(0.8)
def two_records_are_merged_by_mistake(sim):
    sim.allow(CASH)
    pair = _pair(sim)
    held = sim.all(Reservation, lambda row: row.player_id in {each.id for each in pair})
    games = [each.game for each in held if each.game.room]
    if any(seats_taken([game])[game.id] > game.room for game in games):
        raise NothingToDo  # the freed seat would go to someone who waits, and stay theirs
    with sim.undone():
        sim.do(undo_merge, sim.office(), sim.do(merge_players, sim.office(), *pair))


@move(0.5)
def an_earlier_merge_is_undone(sim):
    sim.allow(NUMBERS)
    sim.allow(CASH)
    sim.do(undo_merge, sim.office(), sim.any(Merge))


@move(0.7)
def a_record_is_split(sim):
    player = sim.pick(sim.pick(revisions_of(sim.played_game())).placings).player
    sim.allow(NUMBERS)
    games, name = sim.some(games_to_split(player), 1), f"Other {next(sim.numbers)}"
    sim.do(split_player, sim.office(), player, games, name=name)


@move(0.3)
def a_player_is_anonymised(sim):
    if len(sim.numbers_in_use()) < 7:
        raise NothingToDo
    sim.allow(TYPED)
    sim.allow(CASH)
    sim.do(anonymise_player, sim.office(), sim.player())


def _colleague(sim):
    return sim.any(Account, lambda row: row.id > 1)


@move(1)
def staff_log_in_or_are_sent_a_link(sim):
    account, now = sim.any(Account, lambda row: row.id > 1 and not row.disabled), sim.clock.now
    owner = "accounts", account.id, account.email
    if sim.chance(0.5):
        token = sim.do(start_login, account, now)
        sim.links.append(Link("login", *owner, lambda: account_of(token, now)))
    else:
        token = sim.do(make_password_link, sim.office(), account)
        sim.links.append(Link("password link", *owner, lambda: account_for_link(token, now)))


@move(1)
def staff_are_edited(sim):
    account, role = _colleague(sim), sim.pick([Role.HOST, Role.HOST, Role.MANAGER])
    email = sim.pick([account.email, _new_address(sim)])
    venues = sim.some(sim.all(Venue), 2)
    sim.do(
        edit_staff, sim.office(), account, name=account.name, email=email, role=role, venues=venues
    )


@move(0.5)
def staff_are_disabled_or_let_back(sim):
    account = _colleague(sim)
    sim.do(set_disabled, sim.office(), account, not account.disabled)


@move(0.4)
def a_host_covers_a_night(sim):
    game = sim.game(-3, 7)
    sim.do(add_cover, sim.office(), _colleague(sim), game.venue, game.date)


@move(0.3)
def the_office_says_who_hosted(sim):
    game = sim.played_game()
    sim.allow(HOST, [game.id])
    sim.do(set_host, sim.office(), game, _colleague(sim))


@move(0.1)
def cover_is_taken_back(sim):
    sim.do(remove_cover, sim.office(), sim.any(Cover))


@move(0.6)
def a_player_leaves_an_address(sim):
    contact, client = Contact(_new_address(sim)), str(next(sim.numbers))
    sim.do(requests.create_request, sim.visitor(), sim.any(Venue), sim.player(), contact, client)


@move(0.8)
def an_address_is_confirmed_or_decided(sim):
    request = sim.any(AddressRequest)
    by = sim.pick([sim.office(), sim.staff(request.venue)])
    if sim.chance(0.5):
        sim.do(requests.confirm, sim.visitor(), request)
    if sim.chance(0.8):
        sim.do(requests.approve, by, request, in_person=True)
    else:
        sim.do(requests.reject, by, request)


@move(0.2)
def the_office_trusts_an_address_or_stops(sim):
    sim.do(set_email_confirmed, sim.office(), sim.player(), sim.chance(0.6))
