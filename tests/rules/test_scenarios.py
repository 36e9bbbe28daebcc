import json
import subprocess
import sys
from pathlib import Path

import pytest

from tools.harness.scenario import BadScenarioError, run_scenario

LINES = Path(__file__).with_name("cases.jsonl").read_text().splitlines()
TOOL = [sys.executable, "tools/scenario.py"]


@pytest.mark.parametrize("line", LINES, ids=[json.loads(line)["name"] for line in LINES])
def test_case(line):
    expect = json.loads(line)["expect"]
    outcome = run_scenario(line)
    assert {key: outcome[key] for key in expect} == expect


def test_the_tool_prints_one_outcome_a_line():
    done = subprocess.run(TOOL, input="\n".join(LINES) + "\n\n", capture_output=True, text=True, check=True)
    assert [json.loads(line) for line in done.stdout.splitlines()] == [run_scenario(line) for line in LINES]


def test_the_tool_names_a_bad_line():
    done = subprocess.run(TOOL, input=LINES[0] + "\n{}\n", capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Line 2: This is not a scenario")


@pytest.mark.parametrize("change", [{"turn": 5}, {"tokens": [1]}, {"hands": [["2"]]}, {"rules": "poker"}])
def test_a_scenario_that_makes_no_sense_is_refused(change):
    with pytest.raises(BadScenarioError, match="scenario"):
        run_scenario(json.dumps(json.loads(LINES[0]) | change))
