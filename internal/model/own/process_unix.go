//go:build unix

package own

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"syscall"
)

// watch reads the number of a process group, and kills the group when its input ends.
// The system ends that input when we die, which is the only notice that kill -9 gives.
const watch = `trap '' HUP INT TERM; read group || exit; read end; kill -s KILL -- "-$group"`

// start starts a command that can't outlive us, and nor can its children.
// Once the command has ended, release ends those that are left.
func start(cmd *exec.Cmd) (release func(), err error) {
	// With a group of its own, the command can finish its answer after Ctrl-C.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}

	watcher := exec.Command("/bin/sh", "-c", watch)
	watcher.Env = []string{}
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := watcher.StdinPipe()
	if err != nil {
		return nil, err
	}
	err = watcher.Start()
	if errors.Is(err, fs.ErrNotExist) {
		// An image without a shell is a container's, whose processes all end together.
		return func() { kill(cmd) }, cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	release = func() {
		_ = lifeline.Close()
		_ = watcher.Wait() // it fails if nothing was left to kill
	}

	err = cmd.Start()
	if err != nil {
		release()
		return nil, err
	}
	_, _ = fmt.Fprintln(lifeline, cmd.Process.Pid) // only a watcher that someone killed can't be told
	return release, nil
}

// kill ends the group, as a wrapper script's child would keep the pipes open.
func kill(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
}
