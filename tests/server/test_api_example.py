import re
import subprocess
import sys

from tests.servers import ROOT


def test_the_example_in_the_manual_prints_what_the_manual_says(server):
    page = (ROOT / "docs/api.md").read_text()
    program, output = re.findall(r"^```\w*\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
    program = program.replace("http://127.0.0.1:8000", server.url)

    assert subprocess.check_output([sys.executable, "-c", program], text=True) == output
