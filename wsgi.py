"""The entry point for `gunicorn wsgi:app` and `flask --app wsgi`."""

from core.logs import start_logging
from league import create_app
from league.app import announce_setup

start_logging()
app = create_app()
announce_setup(app)
