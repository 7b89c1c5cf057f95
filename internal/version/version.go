// Package version names the build, for --version and for the identity of a run.
package version

import "runtime/debug"

// unreleased is the version of a build that Go did not stamp.
const unreleased = "v0.1.0-dev"

// String returns the module's version.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return unreleased
}
