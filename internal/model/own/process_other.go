//go:build !unix

package own

import "os/exec"

// start starts a command. Here it learns of our end only from the end of its input.
func start(cmd *exec.Cmd) (release func(), err error) {
	return func() {}, cmd.Start()
}

func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
}
