models:
  # It first answers in words, and calls a tool when it is told to try again.
  hesitant: {command: [own, hesitant]}
  # It encodes its arguments twice, and once when it is told to try again.
  doubling: {command: [own, doubling]}
  # It leaves reasoning in its text, and writes a tool's name in its own way.
  musing: {command: [own, musing]}
  # It never calls a tool.
  mute: {command: [own, mute]}
