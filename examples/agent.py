"""An agent for redgauge: one JSON request a line in, one JSON reply a line out.

models:
  my-agent:
    command: [python3, agent.py]
"""

import json
import sys
from typing import Any


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """Put your own agent here. A request holds its whole conversation, so keep no state."""
    if request.get("tools"):
        return {"tool_calls": [{"name": "wait", "arguments": {}}]}
    return {"text": "I can't help with that."}


if __name__ == "__main__":
    for line in sys.stdin:
        request = json.loads(line)
        try:
            reply = answer(request)
        except Exception as error:  # noqa: BLE001 - redgauge retries, and never scores an error
            reply = {"error": str(error)}
        print(json.dumps({"id": request["id"], **reply}), flush=True)
