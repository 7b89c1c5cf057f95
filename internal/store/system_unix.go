//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func lockByte(file *os.File, offset int64) (taken bool, err error) {
	lock := unix.Flock_t{Type: unix.F_WRLCK, Start: offset, Len: 1}
	err = unix.FcntlFlock(file.Fd(), setLock, &lock)
	if errors.Is(err, unix.EAGAIN) || errors.Is(err, unix.EACCES) {
		return false, nil
	}
	return err == nil, err
}

func unlockByte(file *os.File, offset int64) error {
	lock := unix.Flock_t{Type: unix.F_UNLCK, Start: offset, Len: 1}
	return unix.FcntlFlock(file.Fd(), setLock, &lock)
}

// shareLike gives a file the mode and owner of a store, as SQLite does its logs, so that all who share it can lock.
func shareLike(file *os.File, store fs.FileInfo) {
	// These fail on another user's file, which that user has already shared.
	_ = file.Chmod(store.Mode().Perm())
	if owner, ok := store.Sys().(*syscall.Stat_t); ok {
		// Only root may change the owner, and that must not keep others from changing the group.
		_ = file.Chown(-1, int(owner.Gid))
		_ = file.Chown(int(owner.Uid), -1)
	}
}

// isReadOnly reports whether a file or a folder is there and may not be written.
func isReadOnly(path string) bool {
	err := unix.Access(path, unix.W_OK)
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, unix.EROFS)
}
