// Package version names the build, for --version and for the identity of a run.
package version

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// unreleased is the version of a build that Go did not stamp.
const unreleased = "v0.1.0-dev"

// String returns the module's version.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return unreleased
}

// Exact returns a version that changes whenever the code does, so that no run goes on
// from results that other code computed. Where Go's stamp does not, it adds a hash of the program.
var Exact = sync.OnceValue(func() string {
	stamp := String()
	if stamp != unreleased && !strings.HasSuffix(stamp, "+dirty") {
		return stamp
	}
	path, _ := os.Executable() // without one, opening fails
	program, err := os.Open(path)
	if err != nil {
		return stamp
	}
	defer program.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, program); err != nil {
		return stamp
	}
	return fmt.Sprintf("%s.%x", stamp, hash.Sum(nil)[:6])
})
