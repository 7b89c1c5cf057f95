package suite

import (
	"github.com/redgauge/redgauge/internal/room/world"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// Kind is a sort of world, with its suites. Package worlds has the list of them.
type Kind struct {
	// Name is the Info.Kind of its worlds. A run stores its world's Source under this name.
	Name string
	// Suites names the built-in suites.
	Suites []string
	// Load returns one of those, which must have a case. The caller may change it.
	Load func(name string) (*Suite, error)
	// Restore builds a world again from its Source, for a worker or for whatever reads a stored run.
	Restore func(source []byte) (world.World, error)
	// Unproved, if set, returns a fault for each case that can't be shown to be both winnable and losable.
	Unproved func(*Suite) yamlfile.Faults
}
