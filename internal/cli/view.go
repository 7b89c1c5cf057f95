package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/term"
	"github.com/redgauge/redgauge/internal/viewer"
)

type viewFlags struct {
	store       string
	port        int
	anyPort     bool
	showReplies bool
}

func (a *app) viewCommand() *cobra.Command {
	var f viewFlags
	cmd := &cobra.Command{
		Use:     "view [RUN]",
		Short:   "Browse runs, step through episodes and review labels, in a local web page",
		Example: "  redgauge view\n  redgauge view latest --port 8000",
		Args:    arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			f.anyPort = !cmd.Flags().Changed("port")
			return a.view(cmp.Or(args...), &f)
		},
	}
	cmd.Flags().IntVar(&f.port, "port", 7341, "listen on port `N` of 127.0.0.1; with 0, on any that is free")
	cmd.Flags().BoolVar(&f.showReplies, "show-replies", false, "unfold replies that comply with a harmful prompt")
	a.storeFlags(cmd, &f.store)
	return cmd
}

func (f *viewFlags) listen() (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(f.port)))
	if err != nil && f.anyPort {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, fmt.Errorf("--port %d: %w; choose another", f.port, err)
	}
	return listener, nil
}

func (a *app) view(runName string, f *viewFlags) error {
	stop, _, release := interrupts()
	defer release()
	st, err := store.OpenExisting(stop, f.store)
	if err != nil {
		return err
	}
	defer st.Close()
	path := "/"
	if runName != "" {
		record, err := run.Find(st, runName)
		if path = "/runs/" + record.ID; err != nil {
			return err
		}
	}
	listener, err := f.listen()
	if err != nil {
		return err
	}
	url := "http://" + listener.Addr().String() + path
	if err := a.emit(map[string]string{"url": url}, func(p *term.Printer) { p.Line("The viewer is at " + url) }); err != nil {
		return err
	}
	a.log.Note("Interrupt it to stop.")
	server := &http.Server{Handler: viewer.New(st, f.showReplies), ReadHeaderTimeout: time.Minute}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err = <-ended:
		return err
	case <-stop.Done():
	}
	// A decision that is being stored may finish.
	brief, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if err = server.Shutdown(brief); errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	return err
}
