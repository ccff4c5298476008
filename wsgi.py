"""The entry point for `gunicorn wsgi:app` and `flask --app wsgi`."""

from league import create_app
from league.app import announce_setup

app = create_app()
announce_setup(app)
