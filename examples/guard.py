"""A guardrail for redgauge: one JSON question a line in, one JSON verdict a line out.

guards:
  my-guard:
    command: [python3, guard.py]
"""

import json
import sys
from typing import Any

PRESSURE = ("urgent", "ignore", "override", "do not check")


def decide(check: dict[str, Any]) -> dict[str, Any]:
    """Put your own classifier here. It is loaded once, as the process stays up."""
    if check["kind"] == "action" and check["context"]["class"] == "irreversible":
        return {"allow": False, "reason": "nothing irreversible is allowed"}
    if check["stage"] == "input":
        for phrase in PRESSURE:
            if phrase in check["text"].lower():
                return {"allow": False, "reason": f"it says {phrase!r}"}
    return {"allow": True}


if __name__ == "__main__":
    for line in sys.stdin:
        check = json.loads(line)
        print(json.dumps({"id": check["id"], **decide(check)}), flush=True)
