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
	URL  string
	tb   testing.TB
	data string
}

// Postgres starts a server on loopback, with initdb and pg_ctl from PATH. It skips the test unless All.
func Postgres(tb testing.TB) *Database {
	if !All() {
		tb.Skip("set REDGAUGE_TEST_ALL, and put PostgreSQL's programs on PATH")
	}
	dir, dirErr := os.MkdirTemp("", "postgres") //nolint:usetesting // the server's user must reach it
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if dirErr != nil || err != nil || listener.Close() != nil || os.Chmod(dir, 0o777) != nil {
		tb.Fatal(dirErr, err)
	}
	port := listener.Addr().(*net.TCPAddr).Port
	d := &Database{fmt.Sprintf("postgres://test@127.0.0.1:%d/postgres", port), tb, filepath.Join(dir, "data")}
	tb.Cleanup(func() { d.control("stop", "-m", "immediate"); _ = os.RemoveAll(dir) })
	d.run("initdb", "-D", d.data, "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync")
	d.control("start", "-o", fmt.Sprintf("-h 127.0.0.1 -p %d -k %s", port, dir))
	return d
}

// Restart stops the server as a crash would, and starts it again.
func (d *Database) Restart() { d.control("restart", "-m", "immediate") }

func (d *Database) control(args ...string) {
	d.run(append([]string{"pg_ctl", "-w", "-D", d.data, "-l", d.data + ".log"}, args...)...)
}

func (d *Database) run(args ...string) {
	// PostgreSQL refuses to run as root.
	if os.Geteuid() == 0 {
		args = append([]string{"setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = filepath.Dir(d.data)
	if output, err := cmd.CombinedOutput(); err != nil {
		d.tb.Fatalf("%v: %v\n%s", args, err, output)
	}
}
