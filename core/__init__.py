"""What everything stands on: settings, database, accounts, audit log and time."""
