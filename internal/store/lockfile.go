package store

import (
	"io/fs"
	"os"
	"sync"
)

// lockFile locks single bytes of an empty file beside a SQLite store.
// The file is made at the first claim and never removed, as another process may have it open.
type lockFile struct {
	// storePath has its links resolved.
	storePath string

	mu     sync.Mutex
	file   *os.File
	closed bool
}

func (l *lockFile) open() (*os.File, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, fs.ErrClosed
	}
	if l.file != nil {
		return l.file, nil
	}
	info, err := os.Stat(l.storePath)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(l.storePath+"-lock", os.O_RDWR|os.O_CREATE, info.Mode().Perm())
	if err != nil {
		return nil, err
	}
	shareLike(file, info)
	l.file = file
	return file, nil
}

func (l *lockFile) tryLock(number int64) (bool, error) {
	file, err := l.open()
	if err != nil {
		return false, err
	}
	return lockByte(file, number)
}

func (l *lockFile) unlock(number int64) {
	file, err := l.open()
	if err != nil {
		// The file is closed, and its locks ended with it.
		return
	}
	_ = unlockByte(file, number) // it ends with the process in any case
}

func (l *lockFile) close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	if l.file == nil {
		return nil
	}
	return l.file.Close()
}
