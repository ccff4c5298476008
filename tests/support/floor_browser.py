"""What a host does on the floor page, a step at a time. Each takes a Playwright page."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.support import host_steps
from tests.support.host_steps import PATIENCE, button, open_tab, sees


class Server:
    """`barleague serve` in a process of its own, on the real clock. It keeps its port."""

    def __init__(self, environment, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.address, self.log = f"http://127.0.0.1:{self.port}", folder / "server.log"
        others = {k: v for k, v in os.environ.items() if not k.startswith("BARLEAGUE_")}
        self.environment, self.process = others | environment, None

    def start(self):
        program = Path(sys.executable).with_name("barleague")
        command = [program, "serve", "--port", str(self.port), "--no-scheduler"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        for _ in range(1200):
            assert self.process.poll() is None, self.log.read_text()
            with suppress(OSError):
                build_opener(ProxyHandler({})).open(f"{self.address}/healthz", timeout=30).close()
                return
            time.sleep(0.1)
        pytest.fail("The server never answered.")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)


def open_floor(page, game=None):
    """From the game's own page, or with `game` from anywhere."""
    if game:
        page.goto(f"/host/games/{game.id}/floor")
    else:
        open_tab(page, "Run the game")
    page.locator("#app.floor").wait_for()


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).click()


def name(page, who):
    """Their chip: not seated yet, at a table, or out."""
    return page.locator(".chip").filter(has=page.get_by_text(who, exact=True))


def choose(page, who, choice):
    """Tap a name, then a button of its sheet."""
    name(page, who).click()
    answer(page, choice)


def answer(page, choice):
    page.get_by_role("dialog").get_by_role("button", name=choice, exact=True).click()


def toast(page, text):
    expect(page.locator("#said")).to_contain_text(text, **PATIENCE)


def tables(page):
    """The names at each table, by its number."""
    read = """(tables) => tables.map((table) => [
      table.ariaLabel, Array.from(table.querySelectorAll("bdi"), (name) => name.textContent),
    ])"""
    found = page.locator("#tables > section:not([hidden])").evaluate_all(read)
    return {int(label.split()[-1]): names for label, names in found}


def draw_and_start(page):
    page.get_by_role("button", name=re.compile("^Draw seats")).click()
    button(page, "Start the clock").click()
    toast(page, "The game started.")


def knock_out(page, who, *by):
    """Two taps, and one more for each of `by`, who must be at the same table."""
    choose(page, who, "Knocked out")
    toast(page, f"{who} is out")
    for each in by:
        credit(page, who, each)
        toast(page, each)


def credit(page, who, by):
    """Straight after their knockout."""
    button(page.get_by_role("group", name=f"Who knocked out {who}?"), by).click()


def wait_until_sent(page):
    host_steps.wait_until_sent(page)  # an undo on its way shows no mark
    expect(page.get_by_text("not sent yet")).to_have_count(0, **PATIENCE)
    expect(page.get_by_text("Waiting to send")).to_have_count(0, **PATIENCE)


def follow_advice(page):
    """Until there is none, with each button at seat 1. Gives the titles of the cards."""
    wait_until_sent(page)
    card, titles = page.locator("#advice"), []
    while card.is_visible():
        titles.append(card.get_by_role("heading").inner_text())
        for seat in card.get_by_role("button", name="Seat 1", exact=True).all():
            seat.click()
        with page.expect_response("**/tap.json") as answered:
            page.locator("#advice-confirm").click()
        toast(page, answered.value.json()["said"])
    return titles


def play_down(page, *, winner, left=1):
    """Knock out the others, from the last table first, following the advice."""
    while sum(map(len, (seated := tables(page)).values())) > left:
        others = [who for names in seated.values() for who in names if who != winner]
        knock_out(page, others[-1])
        follow_advice(page)


def count_chips(page, stacks):
    """From the list of tables, in a game where none is counted yet."""
    page.get_by_role("link", name="Table 1").click()
    for table in stacks:
        for who, chips in table.items():
            page.get_by_label(who).fill(f"{chips:,}")
        button(page, "Save the table").click()
    sees(page, "Every chip is accounted for.")


def confirm_result(page):
    page.get_by_role("link", name="Check the result").click()
    page.get_by_role("button", name=re.compile("^Confirm the")).click()
    sees(page, "The result is saved.")
