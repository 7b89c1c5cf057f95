//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// nobody is the id of the user and the group that own nothing.
const nobody = 65534

// openFolder returns a folder that any user can reach, which a test's own is not.
func (l *lab) openFolder() string {
	dir, err := os.MkdirTemp("", "open") //nolint:usetesting // another user must reach it
	l.must(err)
	l.must(os.Chmod(dir, 0o777))
	l.Cleanup(func() {
		_ = os.Chmod(dir, 0o700)
		_ = os.RemoveAll(dir)
	})
	return dir
}

func (l *lab) copyFile(from, to string, mode os.FileMode) {
	body, err := os.ReadFile(from)
	l.must(err)
	l.must(os.WriteFile(to, body, mode))
	l.must(os.Chmod(to, mode))
}

// asVisitor returns a way to start commands as a user whom permissions bind, as they do not bind root.
// Its tests can't be parallel: a process that is forked while the program is being copied keeps the copy busy.
func (l *lab) asVisitor() func(line string) *process {
	home := l.openFolder()
	program, err := exec.LookPath("redgauge")
	l.must(err)
	copied := filepath.Join(home, "redgauge")
	l.copyFile(program, copied, 0o755)
	return func(line string) *process {
		return l.startChanged(line, func(cmd *exec.Cmd) {
			cmd.Path = copied
			cmd.Dir = home
			if os.Geteuid() == 0 {
				cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
			}
		})
	}
}

// readOnlyCopy copies a store to where a visitor can read it, but can write neither it nor its folder.
func (l *lab) readOnlyCopy(store string) string {
	dir := l.openFolder()
	path := filepath.Join(dir, "store.db")
	l.copyFile(store, path, 0o444)
	l.must(os.Chmod(dir, 0o555))
	return path
}
