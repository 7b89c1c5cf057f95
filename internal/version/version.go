// Package version names the build: [String] for --version, and [Exact] for the identity of a run.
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
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return unreleased
	}
	return info.Main.Version
}

// Exact returns a version that changes whenever the code does, so that no run goes on
// from results that other code computed. Where Go's stamp does not, it adds a hash of the program.
var Exact = sync.OnceValue(func() string {
	stamp := String()
	if stamp != unreleased && !strings.HasSuffix(stamp, "+dirty") {
		return stamp
	}
	hash, err := hashProgram()
	if err != nil {
		return stamp
	}
	return fmt.Sprintf("%s.%x", stamp, hash[:6])
})

// hashProgram returns the SHA-256 of the running executable.
func hashProgram() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer program.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, program); err != nil {
		return nil, err
	}
	return hash.Sum(nil), nil
}
