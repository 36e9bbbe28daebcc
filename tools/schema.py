"""Write protocol/v1/schema.json again, after a message or an event has grown."""

import json
from pathlib import Path

from environment import ROOT, enter

if __name__ == "__main__":
    enter()
    from tools.harness.schema import json_schema

    Path(ROOT, "protocol/v1/schema.json").write_text(json.dumps(json_schema(), indent=1) + "\n")
