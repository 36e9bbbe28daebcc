"""Read scenarios as JSON lines on standard input, and print one outcome a line. See docs/rules.md."""

import json
import sys

from environment import enter


def main() -> int:
    enter()
    from ono99lan.errors import UserError
    from ono99lan.text.errors import error_text
    from ono99lan.text.language import ENGLISH
    from tools.harness.scenario import BadScenarioError, run_scenario

    for number, raw in enumerate(sys.stdin.buffer, 1):
        line = raw.decode("utf-8-sig", "replace").strip()
        if not line:
            continue
        try:
            print(json.dumps(run_scenario(line)), flush=True)
        except (BadScenarioError, UserError) as error:
            why = ENGLISH.render(error_text(error)) if isinstance(error, UserError) else error
            print(f"Line {number}: {why}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
