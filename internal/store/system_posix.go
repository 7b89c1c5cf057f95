//go:build unix && !linux

package store

import "golang.org/x/sys/unix"

// setLock takes locks that belong to the process.
const setLock = unix.F_SETLK
