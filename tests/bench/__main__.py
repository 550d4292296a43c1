import argparse
import asyncio
import json
import resource
import subprocess
import sys
import tempfile
from contextlib import ExitStack

from tests import postgres
from tests.bench import clicking, growing, measures
from tests.servers import ROOT, Server

MEASURES = {
    each.__name__: each
    for each in (
        measures.delivery,
        clicking.click,
        measures.load,
        measures.capacity,
        measures.memory,
        growing.growth,
    )
}
HEADING = "| Measure | Figure | Against | Result | Target | Met |\n|---|---|---|---|---|---|"


class Run:
    """One database's turn. Each measure gets a freshly started server."""

    def __init__(self, database, options, stack):
        self.database, self.notes, self.alone = database, [], None
        self.samples, self.events, self.benched = options.samples, options.events, options.benched
        self.times = options.times
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="twe-bench-"))
        if database == "sqlite":
            self.server = Server(folder, DATABASE_URL="")
        else:
            self.cluster = postgres.Cluster().start(durable=True)
            stack.callback(self.cluster.remove)
            self.server = Server(folder, "--workers", "2", DATABASE_URL=self.cluster.new_database())
        stack.callback(self.server.stop)
        self.server.start().stop()
        self.progress(f"Laying {options.tables} tables")
        seeded = subprocess.check_output(
            [sys.executable, "-m", "tests.bench.seed"]
            + [str(each) for each in (options.tables, options.events, options.benched, self.times)],
            env=self.server.environment | {"DJANGO_SETTINGS_MODULE": "twe_site.settings"},
            cwd=ROOT,
        )
        *self.tables, self.long_campaign, self.large_table = json.loads(seeded)
        if database == "postgresql":
            analyze = "from django.db import connection; connection.cursor().execute('ANALYZE')"
            self.server.twe("shell", "-c", analyze).check_returncode()

    def progress(self, text):
        print(f"{self.database}: {text}", file=sys.stderr, flush=True)

    def connections(self, processes):
        if self.database == "sqlite":
            files = [file.path for each in processes for file in each.open_files()]
            return sum(path.endswith(".sqlite3") for path in files)
        sockets = [line for each in processes for line in each.net_connections()]
        return sum(bool(line.raddr) and line.raddr.port == self.cluster.port for line in sockets)

    async def take(self, measure):
        self.progress(f"Measuring {measure.__name__}")
        self.server.start()
        rows = await measure(self)
        self.server.stop()
        for row in rows:
            self.progress(row)
        return rows


def main():
    parser = argparse.ArgumentParser("bin/bench", description="Measure live updates.")
    parser.add_argument("--database", nargs="+", choices=["sqlite", "postgresql"])
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--samples", type=int, default=1000, help="for each percentile")
    parser.add_argument("--tables", type=int, default=1000, help="the most that are opened")
    parser.add_argument("--events", type=int, default=100_000, help="in the long campaign")
    parser.add_argument("--benched", type=int, default=200, help="in the long campaign")
    parser.add_argument("--times", type=int, default=10, help="the large table's size, up to 90")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))

    for database in options.database or ["sqlite", "postgresql"]:
        if database == "postgresql" and not postgres.programs():
            sys.exit("PostgreSQL's programs are not installed. Pass --database sqlite.")
        with ExitStack() as stack:
            run = Run(database, options, stack)
            rows = [row for name in options.only for row in asyncio.run(run.take(MEASURES[name]))]
        print(f"\n{database}\n", HEADING, *rows, "", *run.notes, sep="\n", flush=True)


main()
