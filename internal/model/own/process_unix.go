//go:build unix

package own

import (
	"os/exec"
	"syscall"
)

// detach gives the process a group of its own, so that Ctrl-C lets it finish its answer.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// kill ends the group, as a wrapper script's child would keep the pipes open.
func kill(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
