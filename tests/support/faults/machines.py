"""A PostgreSQL and a disk of the test's own, to stop and to fill."""

import os
import resource
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from tests.support.tools import need

_OWNER = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root


class Cluster:
    def __init__(self, folder):
        installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = installed[-1] if installed else shutil.which("initdb")
        need(initdb, "PostgreSQL's server programs")
        self.programs, self.folder = Path(initdb).resolve().parent, folder
        self.url = f"postgresql://barleague@/postgres?host={folder}"
        if _OWNER:
            shutil.chown(folder, _OWNER)
        plain = ["-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync", "--wal-segsize=4"]
        self._run("initdb", "-D", "data", "-U", "barleague", *plain)

    def start(self):
        options = f"-c listen_addresses='' -c autovacuum=off -k {self.folder}"
        self._run("pg_ctl", "-D", "data", "-l", os.devnull, "-t", "300", "-o", options, "start")

    def stop(self, mode):
        """The mode "immediate" is a crash, from which the next start must recover."""
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "-D", "data", "-t", "300", "-m", mode, "stop")

    def copy(self, url):
        dump = [self.programs / "pg_dump", "--no-owner", "--no-privileges", url]
        script = subprocess.run(dump, capture_output=True, check=True).stdout
        self._run("psql", "--single-transaction", "-v", "ON_ERROR_STOP=1", self.url, input=script)

    def _run(self, program, *arguments, **options):
        command = [self.programs / program, *arguments]
        done = subprocess.run(command, user=_OWNER, cwd=self.folder, capture_output=True, **options)
        assert done.returncode == 0, done.stderr.decode()


class Disk:
    """A small tmpfs. Where mounting is not allowed, a limit on the size of a server's files."""

    def __init__(self, folder):
        self.folder, self.ballast = folder, folder / "ballast"
        mount = ["mount", "-t", "tmpfs", "-o", "size=96m,mode=700", "tmpfs", folder]
        self.mounted = subprocess.run(mount, capture_output=True).returncode == 0

    def fill(self, server):
        if not self.mounted:
            _limit_files(server, 0)
            return
        with self.ballast.open("wb", buffering=0) as ballast, suppress(OSError):
            while True:
                ballast.write(bytes(2**20))
        assert shutil.disk_usage(self.folder).free == 0

    def free(self, server):
        if self.mounted:
            self.ballast.unlink()
        else:
            _limit_files(server, resource.getrlimit(resource.RLIMIT_FSIZE)[0])

    def close(self):
        if self.mounted:
            subprocess.run(["umount", "--lazy", self.folder], check=True)


def _limit_files(server, size):
    _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in server.processes():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, hard))
