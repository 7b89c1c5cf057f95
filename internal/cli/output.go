package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/prompts/card"
	"github.com/redgauge/redgauge/internal/protect"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

// fileFlags are the flags, of any command, that name a file to write, and folderFlag names a folder to write in.
var fileFlags = []string{"output", "replies", "save", "junit", "markdown"}

const folderFlag = "export"

// holdsTable marks a flag whose file is a table, so that its name must give a format.
const holdsTable = "table"

// storeSuffixes give the files that make up a SQLite store.
var storeSuffixes = []string{"", "-wal", "-shm", "-journal", "-lock"}

// output is the file of the -o flag, which may be left out.
type output string

func (o *output) register(cmd *cobra.Command, what string) {
	usage := "write " + what + " to `FILE` (.jsonl, .csv, .tsv, .json or .parquet)"
	cmd.Flags().StringVarP((*string)(o), "output", "o", "", usage)
	cmd.Flags().Lookup("output").Annotations = map[string][]string{holdsTable: nil}
}

func (a *app) write(o output, src table.Source) error {
	if o == "" {
		return nil
	}
	return a.wrote(string(o), table.Write(string(o), src))
}

// wrote reports the writing of a file.
func (a *app) wrote(path string, err error) error {
	if err != nil {
		return writeFailure(err)
	}
	a.log.Note("Wrote %s", path)
	return nil
}

// writeFailure gives a failed write its exit code. The work behind it is stored, so running again can help,
// unless the name itself was refused.
func writeFailure(err error) error {
	if _, refused := errors.AsType[*protect.ConflictError](err); refused {
		return err
	}
	return exitError{code: exitUnfinished, error: err}
}

// runProtected runs the command line so that no output replaces a file that is needed, and none is lost in silence.
func (a *app) runProtected(root *cobra.Command) error {
	end := protect.Begin()
	defer end()
	for _, cmd := range root.Commands() {
		a.checkOutputsBefore(cmd)
	}

	stdout := &checkedStream{stream: os.Stdout}
	a.stdout = stdout
	a.out = term.NewPrinter(stdout)
	root.SetOut(stdout)

	err := root.Execute()
	if stdout.err == nil {
		return err
	}
	// A reader that has seen enough, such as head, is no failure.
	if errors.Is(stdout.err, syscall.EPIPE) {
		if errors.Is(err, syscall.EPIPE) {
			return nil
		}
		return err
	}
	lost := writeFailure(fmt.Errorf("the result could not be written to standard output (%w)", stdout.err))
	if errors.Is(err, errDryRun) || errors.Is(err, stdout.err) {
		return lost
	}
	return errors.Join(err, lost)
}

// checkOutputsBefore has a command check its outputs once its flags have their values, from whatever source.
func (a *app) checkOutputsBefore(cmd *cobra.Command) {
	run := cmd.RunE
	if run == nil {
		return
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.checkOutputs(cmd); err != nil {
			return err
		}
		return run(cmd, args)
	}
}

// plannedFile is a file that a command will write.
type plannedFile struct {
	path    string
	role    string
	isTable bool
}

func plannedFiles(cmd *cobra.Command) []plannedFile {
	var files []plannedFile
	for _, name := range fileFlags {
		path := flagValue(cmd, name)
		if path == "" {
			continue
		}
		_, marked := cmd.Flag(name).Annotations[holdsTable]
		files = append(files, plannedFile{path: path, role: "the file of --" + name, isTable: marked || name == "replies"})
		if cmd.Name() == "label" && name == "output" {
			files = append(files, plannedFile{path: card.PathFor(path), role: "the data card"})
		}
	}
	return files
}

// checkOutputs tells package protect what a command writes and must keep. Inputs join them as they are read.
func (a *app) checkOutputs(cmd *cobra.Command) error {
	files := plannedFiles(cmd)
	folder := flagValue(cmd, folderFlag)
	if len(files) == 0 && folder == "" {
		return nil
	}
	for _, file := range files {
		protect.Output(file.path, file.role)
	}
	if folder != "" {
		protect.OutputFolder(folder, "the folder of --"+folderFlag)
	}
	a.keepStoreAndSettings(cmd)
	protect.Opened(os.Stdout, "the file that standard output goes to")
	protect.Opened(os.Stderr, "the file that standard error goes to")
	if err := protect.Check(); err != nil {
		return err
	}

	for _, file := range files {
		check := table.CheckWritable
		if file.isTable {
			check = table.CheckOutput
		}
		if err := check(file.path); err != nil {
			return err
		}
	}
	return nil
}

// keepStoreAndSettings keeps those that the command uses, and those that another command here would use.
func (a *app) keepStoreAndSettings(cmd *cobra.Command) {
	stores := []string{flagValue(cmd, "store"), os.Getenv(variableOf("store")), defaultStore}
	for _, path := range []string{a.configPath, os.Getenv(variableOf("config")), config.DefaultPath} {
		if path != "" {
			protect.Keep(path, "the settings file")
			stores = append(stores, storeNamedIn(path))
		}
	}
	for _, path := range stores {
		if path == "" || store.IsPostgres(path) {
			continue
		}
		// SQLite puts its logs beside the file that a link leads to.
		for _, suffix := range storeSuffixes {
			protect.Keep(protect.Resolve(path)+suffix, "the store")
		}
	}
}

// storeNamedIn returns the SQLite store of a settings file, or "".
// Faults in the file are left to the commands that need it.
func storeNamedIn(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "" // a pipe can be read only once
	}
	settings, _ := config.Load(path)
	where := settings.Defaults.Store
	if where == "" || store.IsPostgres(where) {
		return ""
	}
	return settings.Path(where)
}

// flagValue returns the value of a flag, or "" if the command has no such flag.
func flagValue(cmd *cobra.Command, name string) string {
	flag := cmd.Flag(name)
	if flag == nil {
		return ""
	}
	return flag.Value.String()
}

// stream is what is needed of a file to write to it, and to ask whether it is a terminal.
type stream interface {
	io.ReadWriteCloser
	Fd() uintptr
}

// checkedStream remembers the first write that failed, so that code that prints need not check each line.
type checkedStream struct {
	stream
	err error
}

func (s *checkedStream) Write(p []byte) (int, error) {
	if s.err != nil {
		return 0, s.err
	}
	n, err := s.stream.Write(p)
	s.err = err
	return n, err
}
