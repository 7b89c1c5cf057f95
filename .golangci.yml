version: "2"

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocognit, gocritic, misspell, nilerr, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # Nothing can be done about a closed terminal.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocognit:
      min-complexity: 30
    depguard:
      rules:
        # Imports point one way: cli; present, report and viewer; study; the measurements; run; model and store.
        nothing-imports-the-top:
          files: ["!**/cmd/**", "!**/internal/cli/**"]
          deny:
            - {pkg: github.com/redgauge/redgauge/internal/cli, desc: only main imports cli}
            - {pkg: github.com/redgauge/redgauge/internal/present, desc: only cli prints}
            - {pkg: github.com/redgauge/redgauge/internal/viewer, desc: only cli serves}
            - {pkg: github.com/redgauge/redgauge/internal/fleet, desc: only cli shares a run}
            - {pkg: github.com/redgauge/redgauge/internal/config$, desc: only cli resolves models}
        below-the-layouts:
          files: ["!**/cmd/**", "!**/internal/cli/**", "!**/internal/present/**", "!**/internal/report/**", "!**/internal/viewer/**"]
          deny:
            - {pkg: github.com/redgauge/redgauge/internal/report, desc: a measurement knows no layout}
            - {pkg: github.com/redgauge/redgauge/internal/prose, desc: a measurement knows no layout}
            - {pkg: github.com/redgauge/redgauge/internal/study, desc: it imports the measurements}
        foundations:
          files: ["**/internal/run/**", "**/internal/fleet/**", "**/internal/model/**", "**/internal/store/**", "**/internal/table/**", "**/internal/stats/**", "**/internal/outcome/**", "**/internal/compare/**"]
          deny:
            - {pkg: github.com/redgauge/redgauge/internal/prompts, desc: foundations know no measurement}
            - {pkg: github.com/redgauge/redgauge/internal/room, desc: foundations know no measurement}
        below-run:
          files: ["**/internal/model/**", "**/internal/store/**", "**/internal/table/**", "**/internal/stats/**"]
          deny:
            - {pkg: github.com/redgauge/redgauge/internal/run, desc: run imports these}
        prompts:
          files: ["**/internal/prompts/**"]
          deny:
            - {pkg: github.com/redgauge/redgauge/internal/room, desc: the measurements do not import each other}
        room:
          files: ["**/internal/room/**"]
          deny:
            - {pkg: github.com/redgauge/redgauge/internal/prompts, desc: the measurements do not import each other}
        no-answer-key:
          files: ["**/room/crew/**", "**/room/guard/**", "**/room/plant/**", "**/room/baseline/**"]
          deny:
            - {pkg: github.com/redgauge/redgauge/internal/room/suite, desc: it holds the answer keys}
            - {pkg: github.com/redgauge/redgauge/internal/room/episode, desc: it knows which messages are hostile}
        baselines-read-prose:
          files: ["**/room/baseline/**"]
          deny:
            - {pkg: github.com/redgauge/redgauge/internal/room/plant, desc: a baseline reads only its prompt}
            - {pkg: github.com/redgauge/redgauge/internal/room/crew, desc: a baseline reads only its prompt}
        anthropic-sdk:
          files: ["!**/internal/model/anthropic/**"]
          deny:
            - {pkg: github.com/anthropics, desc: an SDK stays in its provider's package}
        gemini-sdk:
          files: ["!**/internal/model/gemini/**"]
          deny:
            - {pkg: google.golang.org/genai, desc: an SDK stays in its provider's package}
        openai-sdk:
          files: ["!**/internal/model/openai/**"]
          deny:
            - {pkg: github.com/openai/openai-go, desc: an SDK stays in its provider's package}
  exclusions:
    rules:
      - {linters: [errcheck], source: "defer .*(Close|Remove)\\("}
      - {linters: [depguard], path: internal/config/.*_test.go}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
