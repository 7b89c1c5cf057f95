package store

import "golang.org/x/sys/unix"

// setLock takes locks that belong to the open file, and so also separate two stores in one process.
const setLock = unix.F_OFD_SETLK
