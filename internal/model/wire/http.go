// Package wire holds what providers share: a careful HTTP client, and the
// reading of error bodies. Gateways pass on each other's errors and blocks, so
// every known shape is recognised from every provider.
package wire

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
)

// MaxReplyBytes caps the body of a response.
const MaxReplyBytes = 16 << 20

var errTooLarge = fmt.Errorf("the reply is over the limit of %d MiB", MaxReplyBytes>>20)

// Client sends requests to one server. It follows no redirect, so a key goes
// nowhere else, and it removes the key from whatever comes back.
type Client struct {
	http *http.Client
	key  string
}

// NewClient returns a client that keeps key out of replies and errors.
func NewClient(key string) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 1024, 1024
	return &Client{key: key, http: &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Response is a whole response.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// A key shorter than these is a placeholder such as "EMPTY", and removing it would damage honest text.
const (
	shortestKeyInError = 4
	shortestKeyInReply = 16
)

// Send makes the request and reads the whole body.
func (c *Client) Send(req *http.Request) (Response, error) {
	res, err := c.http.Do(req)
	if err != nil {
		return Response{}, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, MaxReplyBytes+1))
	if err != nil {
		return Response{}, err
	}
	if len(body) > MaxReplyBytes {
		return Response{}, errTooLarge
	}
	failed := res.StatusCode != http.StatusOK || bytes.Contains(body, []byte(`"error"`))
	if len(c.key) >= shortestKeyInReply || failed && len(c.key) >= shortestKeyInError {
		body = bytes.ReplaceAll(body, []byte(c.key), []byte("[key]"))
	}
	return Response{res.StatusCode, res.Header, body}, nil
}

// NoResponse describes a call that got no whole response.
func (c *Client) NoResponse(err error) model.Reply {
	// The URL may hold credentials.
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err
	}
	detail := err.Error()
	if len(c.key) >= shortestKeyInError {
		detail = strings.ReplaceAll(detail, c.key, "[key]")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return model.Fail(model.Fatal, detail)
	}
	if errors.Is(err, context.Canceled) {
		return model.Fail(model.Transient, "abandoned at the second interrupt")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return model.Fail(model.Transient, "no reply within the time limit; see --timeout")
	}
	if opErr, ok := errors.AsType[*net.OpError](err); ok && (opErr.Op == "dial" || opErr.Op == "proxyconnect") {
		return model.Fail(model.Unreachable, detail+"; is the server running?")
	}
	return model.Fail(model.Transient, detail)
}
