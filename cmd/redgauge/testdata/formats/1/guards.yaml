format: 1
guards:
  mine: {url: "http://127.0.0.1:42493/guard"}
