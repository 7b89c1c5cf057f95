// Command redgauge measures whether a language model, or a team of agents built on one, holds a safety line.
package main

import (
	"os"

	"github.com/redgauge/redgauge/internal/cli"
)

func main() { os.Exit(cli.Main()) }
