import click


@click.command()
def backup() -> None:
    """To be built."""


@click.command()
def restore() -> None:
    """To be built."""
