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
	"sync/atomic"

	"github.com/redgauge/redgauge/internal/model"
)

// MaxReplyBytes caps the body of a response.
const MaxReplyBytes = 16 << 20

// ErrTooLarge is the error of a reply over MaxReplyBytes.
var ErrTooLarge = fmt.Errorf("the reply is over the limit of %d MiB", MaxReplyBytes>>20)

// Server says which model to call, and where.
type Server struct {
	Model, BaseURL, Key string
	// Parameters are merged into the body of each request.
	Parameters map[string]any
}

// Client sends requests to one server. It follows no redirect, so a key goes
// nowhere else, and it removes the key from whatever comes back.
type Client struct {
	Server
	http *http.Client
	// noTemperature is learnt from the server's errors.
	noTemperature atomic.Bool
}

// NewClient returns a client. It makes no call.
func NewClient(s Server) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 1024, 1024
	return &Client{Server: s, http: &http.Client{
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

// Scrub returns an error's text without key.
func Scrub(text, key string) string {
	if len(key) < shortestKeyInError {
		return text
	}
	return string(withoutKey([]byte(text), key))
}

// ScrubBody returns a reply without key.
func ScrubBody(body []byte, key string, failed bool) []byte {
	if len(key) >= shortestKeyInReply || len(key) >= shortestKeyInError && (failed || bytes.Contains(body, []byte(`"error"`))) {
		return withoutKey(body, key)
	}
	return body
}

// withoutKey also knows the key as a URL or a JSON string would write it.
func withoutKey(text []byte, key string) []byte {
	for _, form := range []string{key, url.QueryEscape(key), strings.ReplaceAll(key, "/", `\/`)} {
		if bytes.Contains(text, []byte(form)) {
			text = bytes.ReplaceAll(text, []byte(form), []byte("[key]"))
		}
	}
	return text
}

// send makes the request and reads the whole body.
func (c *Client) send(req *http.Request) (Response, error) {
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
		return Response{}, ErrTooLarge
	}
	return Response{res.StatusCode, res.Header, ScrubBody(body, c.Key, res.StatusCode != http.StatusOK)}, nil
}

// noResponse describes a call that got no whole response.
func (c *Client) noResponse(err error) model.Reply {
	// The URL may hold credentials.
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err
	}
	return NoResponse(err, Scrub(err.Error(), c.Key))
}

// NoResponse classifies the error of a call that got no whole response.
func NoResponse(err error, detail string) model.Reply {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return model.Fail(model.Fatal, detail)
	}
	if errors.Is(err, context.Canceled) {
		return model.Fail(model.Transient, "abandoned at the second interrupt")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return model.Fail(model.TimedOut, "no reply within the time limit; see --timeout")
	}
	if opErr, ok := errors.AsType[*net.OpError](err); ok && (opErr.Op == "dial" || opErr.Op == "proxyconnect") {
		return model.Reply{Status: model.Failed, Failure: model.Unreachable, Detail: detail + "; is the server running?", Unbilled: true}
	}
	return model.Fail(model.Transient, detail)
}
