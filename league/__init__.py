"""What the office makes of the venues' facts. Only `create_app` is public."""

from league.app import create_app

__all__ = ["create_app"]
