package testkit

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// All reports whether the tests that need more than Go must run, as they do in CI.
func All() bool { return os.Getenv("REDGAUGE_TEST_ALL") != "" }

// Database is a PostgreSQL server of one test's own.
type Database struct {
	URL string

	tb      testing.TB
	dataDir string
}

// Postgres starts a server on loopback, with initdb and pg_ctl from PATH. It skips the test unless All.
func Postgres(tb testing.TB) *Database {
	if !All() {
		tb.Skip("set REDGAUGE_TEST_ALL, and put PostgreSQL's programs on PATH")
	}
	dir, err := os.MkdirTemp("", "postgres") //nolint:usetesting // the server's user must reach it
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	if err := os.Chmod(dir, 0o777); err != nil {
		tb.Fatal(err)
	}
	port := freePort(tb)
	d := &Database{
		URL:     fmt.Sprintf("postgres://test@127.0.0.1:%d/postgres", port),
		tb:      tb,
		dataDir: filepath.Join(dir, "data"),
	}
	tb.Cleanup(func() { d.control("stop", "-m", "immediate") })
	d.run("initdb", "-D", d.dataDir, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
	d.control("start", "-o", fmt.Sprintf("-h 127.0.0.1 -p %d -k %s", port, dir))
	return d
}

// freePort lets the system pick a port on loopback, which PostgreSQL can't ask for itself.
func freePort(tb testing.TB) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	port := listener.Addr().(*net.TCPAddr).Port
	if err := listener.Close(); err != nil {
		tb.Fatal(err)
	}
	return port
}

// Restart stops the server as a crash would, and starts it again.
func (d *Database) Restart() { d.control("restart", "-m", "immediate") }

func (d *Database) control(args ...string) {
	d.run(append([]string{"pg_ctl", "-w", "-D", d.dataDir, "-l", d.dataDir + ".log"}, args...)...)
}

func (d *Database) run(args ...string) {
	// PostgreSQL refuses to run as root.
	if os.Geteuid() == 0 {
		args = append([]string{"setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = filepath.Dir(d.dataDir)
	output, err := cmd.CombinedOutput()
	if err != nil {
		d.tb.Fatalf("%v: %v\n%s", args, err, output)
	}
}
