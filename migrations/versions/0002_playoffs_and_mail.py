"""Playoffs, mail and the scheduler"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "house_rules",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.CheckConstraint("id = 1", name=op.f("ck_house_rules_one_row")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_house_rules")),
    )
    op.create_table(
        "mail_outages",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("server", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("tried_at", sa.DateTime(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_mail_outages")),
        sa.UniqueConstraint("server", name=op.f("uq_mail_outages_server")),
    )
    op.create_table(
        "mail_setup",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("port", sa.Integer(), nullable=True),
        sa.Column("security", sa.Text(), nullable=False),
        sa.Column("user_name", sa.Text(), nullable=False),
        sa.Column("password", sa.Text(), nullable=False),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.CheckConstraint("id = 1", name=op.f("ck_mail_setup_one_row")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_mail_setup")),
    )
    op.create_table(
        "address_requests",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("venue_id", sa.Integer(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("phone", sa.Text(), nullable=False),
        sa.Column("standings", sa.Text(), nullable=False),
        sa.Column("cancellations", sa.Boolean(), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.Column("confirmed_at", sa.DateTime(), nullable=True),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "verdict IN ('open', 'approved', 'rejected')", name=op.f("ck_address_requests_verdict")
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_address_requests_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["venue_id"], ["venues.id"], name=op.f("fk_address_requests_venue_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_address_requests")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("address_requests") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_address_requests_player_id"), ["player_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_address_requests_venue_id"), ["venue_id"], unique=False
        )

    op.create_table(
        "mail_choices",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("playoffs", sa.Boolean(), nullable=False),
        sa.Column("news", sa.Boolean(), nullable=False),
        sa.Column("standings", sa.Text(), nullable=False),
        sa.Column("cancellations", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.CheckConstraint(
            "standings IN ('never', 'game', 'week')", name=op.f("ck_mail_choices_standings")
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_mail_choices_player_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_mail_choices")),
        sa.UniqueConstraint("player_id", name=op.f("uq_mail_choices_player_id")),
    )
    op.create_table(
        "mails",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("about_id", sa.Integer(), nullable=True),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("account_id", sa.Integer(), nullable=True),
        sa.Column("topic", sa.Text(), nullable=True),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("html", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=True),
        sa.Column("unsubscribe_url", sa.Text(), nullable=True),
        sa.Column("attachment_name", sa.Text(), nullable=True),
        sa.Column("attachment", sa.LargeBinary(), nullable=True),
        sa.Column("secret", sa.Boolean(), nullable=False),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("next_try_at", sa.DateTime(), nullable=False),
        sa.Column("leased_until", sa.DateTime(), nullable=True),
        sa.Column("message_id", sa.Text(), nullable=True),
        sa.Column("settled_at", sa.DateTime(), nullable=True),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("dropped_because", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=op.f("fk_mails_account_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_mails_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_mails")),
        sa.UniqueConstraint("key", name=op.f("uq_mails_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("mails") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_mails_erased_settled_at"), ["erased", "settled_at"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_mails_kind_about_id"), ["kind", "about_id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_mails_player_id"), ["player_id"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_mails_state_next_try_at"), ["state", "next_try_at"], unique=False
        )

    op.create_table(
        "night_notices",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("venue_id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Date(), nullable=False),
        sa.Column("cancelled", sa.JSON(), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["venue_id"], ["venues.id"], name=op.f("fk_night_notices_venue_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_night_notices")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("night_notices") as batch_op:
        batch_op.create_index(batch_op.f("ix_night_notices_date"), ["date"], unique=False)

    op.create_table(
        "withheld_addresses",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_withheld_addresses_player_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_withheld_addresses")),
        sa.UniqueConstraint("player_id", name=op.f("uq_withheld_addresses_player_id")),
    )
    op.create_table(
        "flights",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("playoff_id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("hall", sa.Text(), nullable=False),
        sa.Column("table_size", sa.Integer(), nullable=False),
        sa.Column("drawn_at", sa.DateTime(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("fk_flights_game_id")),
        sa.ForeignKeyConstraint(
            ["playoff_id"], ["playoffs.id"], name=op.f("fk_flights_playoff_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_flights")),
        sa.UniqueConstraint("game_id", name=op.f("uq_flights_game_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("flights") as batch_op:
        batch_op.create_index(batch_op.f("ix_flights_playoff_id"), ["playoff_id"], unique=False)

    op.create_table(
        "near_misses",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("gap", sa.BigInteger(), nullable=True),
        sa.Column("tie_break", sa.Text(), nullable=True),
        sa.Column("playoff_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("board_slug", sa.Text(), nullable=False),
        sa.Column("venue_id", sa.Integer(), nullable=True),
        sa.Column("weekday", sa.Integer(), nullable=True),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("points", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_near_misses_player_id")
        ),
        sa.ForeignKeyConstraint(
            ["playoff_id"], ["playoffs.id"], name=op.f("fk_near_misses_playoff_id")
        ),
        sa.ForeignKeyConstraint(["venue_id"], ["venues.id"], name=op.f("fk_near_misses_venue_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_near_misses")),
    )
    with op.batch_alter_table("near_misses") as batch_op:
        batch_op.create_index(batch_op.f("ix_near_misses_playoff_id"), ["playoff_id"], unique=False)

    op.create_table(
        "prizes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("playoff_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("valid_days", sa.Integer(), nullable=True),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["playoff_id"], ["playoffs.id"], name=op.f("fk_prizes_playoff_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_prizes")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("prizes") as batch_op:
        batch_op.create_index(batch_op.f("ix_prizes_playoff_id"), ["playoff_id"], unique=False)

    op.create_table(
        "rulings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("playoff_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("chips", sa.BigInteger(), nullable=False),
        sa.CheckConstraint(
            "kind IN ('wild_card', 'strike', 'chips')", name=op.f("ck_rulings_kind")
        ),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_rulings_player_id")),
        sa.ForeignKeyConstraint(
            ["playoff_id"], ["playoffs.id"], name=op.f("fk_rulings_playoff_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_rulings")),
        sa.UniqueConstraint(
            "playoff_id", "player_id", "kind", name=op.f("uq_rulings_playoff_id_player_id_kind")
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "awards",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("prize_id", sa.Integer(), nullable=False),
        sa.Column("flight_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("voucher", sa.Text(), nullable=False),
        sa.Column("awarded_at", sa.DateTime(), nullable=False),
        sa.Column("expires_on", sa.Date(), nullable=True),
        sa.Column("collected_at", sa.DateTime(), nullable=True),
        sa.Column("voided_at", sa.DateTime(), nullable=True),
        sa.Column("void_reason", sa.Text(), nullable=False),
        sa.Column("contested", sa.Boolean(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["flight_id"], ["flights.id"], name=op.f("fk_awards_flight_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_awards_player_id")),
        sa.ForeignKeyConstraint(["prize_id"], ["prizes.id"], name=op.f("fk_awards_prize_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_awards")),
        sa.UniqueConstraint("voucher", name=op.f("uq_awards_voucher")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("awards") as batch_op:
        batch_op.create_index(batch_op.f("ix_awards_flight_id"), ["flight_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_awards_player_id"), ["player_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_awards_prize_id"), ["prize_id"], unique=False)

    op.create_table(
        "print_runs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("playoff_id", sa.Integer(), nullable=True),
        sa.Column("flight_id", sa.Integer(), nullable=True),
        sa.Column("both_sides", sa.Boolean(), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.Column("heard_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("document", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["flight_id"], ["flights.id"], name=op.f("fk_print_runs_flight_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["playoff_id"],
            ["playoffs.id"],
            name=op.f("fk_print_runs_playoff_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["season_id"], ["seasons.id"], name=op.f("fk_print_runs_season_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_print_runs")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "prize_rulings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("flight_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.CheckConstraint("kind IN ('passed_over', 'ahead')", name=op.f("ck_prize_rulings_kind")),
        sa.ForeignKeyConstraint(
            ["flight_id"], ["flights.id"], name=op.f("fk_prize_rulings_flight_id")
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_prize_rulings_player_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_prize_rulings")),
        sa.UniqueConstraint(
            "flight_id", "player_id", name=op.f("uq_prize_rulings_flight_id_player_id")
        ),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("games") as batch_op:
        batch_op.add_column(sa.Column("playoff", sa.Boolean(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("capacity", sa.Integer(), nullable=True))

    with op.batch_alter_table("league") as batch_op:
        batch_op.add_column(
            sa.Column("review_field", sa.Boolean(), server_default="0", nullable=False)
        )
        batch_op.add_column(
            sa.Column("open_next_season", sa.Boolean(), server_default="0", nullable=False)
        )
        batch_op.add_column(
            sa.Column("answer_days", sa.Integer(), server_default="7", nullable=False)
        )

    with op.batch_alter_table("memberships") as batch_op:
        batch_op.add_column(sa.Column("seats", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("closed_mark", sa.Integer(), nullable=True))

    with op.batch_alter_table("playoffs", table_kwargs={"sqlite_autoincrement": True}) as batch_op:
        batch_op.add_column(sa.Column("named", sa.Boolean(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("details", sa.Text(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("stage", sa.Integer(), server_default="1", nullable=False))
        batch_op.add_column(sa.Column("chips", sa.BigInteger(), nullable=True))
        batch_op.add_column(sa.Column("next_id", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("advancing", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("announced_at", sa.DateTime(), nullable=True))
        batch_op.create_foreign_key(
            batch_op.f("fk_playoffs_next_id"), "playoffs", ["next_id"], ["id"]
        )

    with op.batch_alter_table("posts") as batch_op:
        batch_op.add_column(sa.Column("link", sa.Text(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("key", sa.Text(), nullable=True))

    with op.batch_alter_table("qualifications") as batch_op:
        batch_op.add_column(sa.Column("flight_id", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("note", sa.Text(), server_default="", nullable=False))
        batch_op.alter_column("board_slug", existing_type=sa.TEXT(), nullable=True)
        batch_op.alter_column("rank", existing_type=sa.INTEGER(), nullable=True)
        batch_op.alter_column("points", existing_type=sa.BIGINT(), nullable=True)
        batch_op.create_foreign_key(
            batch_op.f("fk_qualifications_flight_id"), "flights", ["flight_id"], ["id"]
        )

    with op.batch_alter_table("runs") as batch_op:
        batch_op.add_column(sa.Column("failures", sa.Integer(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("quiet", sa.Boolean(), server_default="0", nullable=False))
        batch_op.add_column(sa.Column("forget_at", sa.DateTime(), nullable=True))

    with op.batch_alter_table("seats", table_kwargs={"sqlite_autoincrement": True}) as batch_op:
        batch_op.add_column(sa.Column("answer", sa.Text(), server_default="open", nullable=False))
        batch_op.add_column(sa.Column("invited_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("told_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("reminded_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("answered_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("refilled_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("note", sa.Text(), server_default="", nullable=False))
        batch_op.add_column(sa.Column("flight_id", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("table_number", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("table_seat", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("version", sa.Integer(), server_default="1", nullable=False))
        batch_op.create_foreign_key(
            batch_op.f("fk_seats_flight_id"), "flights", ["flight_id"], ["id"]
        )

    # Until now, a field was public from its seeding.
    op.execute("UPDATE playoffs SET announced_at = seeded_at")
