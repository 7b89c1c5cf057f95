package wire

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"slices"

	"github.com/redgauge/redgauge/internal/model"
)

// Call is one provider's way to make one call.
type Call struct {
	// Send makes the request with ctx, through Post or an SDK that uses ForSDK.
	Send func(ctx context.Context, withTemperature bool) error
	// Read reads the body of a response.
	Read func(body []byte) model.Reply
	// Adapt, if set, reports whether a fault has taught the provider to ask in another way.
	Adapt func(Fault) bool
	// Verbatim replaces parts of the body that an SDK would reorder.
	Verbatim map[string]any
	// Unfiltered is set for the user's own program, whose every error is a failure, however it is worded.
	Unfiltered bool
}

// Complete makes a call, and repeats it only if the server names a parameter that it won't take.
func (c *Client) Complete(ctx context.Context, call Call) model.Reply {
	for {
		withTemperature := !c.noTemperature.Load()
		// Only the request itself gets ctx, as an SDK would drop a paid reply that arrived just as ctx ended.
		x := &exchange{ctx: ctx, verbatim: call.Verbatim}
		sdkErr := call.Send(context.WithValue(context.WithoutCancel(ctx), exchangeKey{}, x), withTemperature)
		switch {
		case !x.sent:
			return model.Reply{Status: model.Failed, Failure: model.Rejected, Unbilled: true, Detail: Scrub("the request can't be built: "+sdkErr.Error(), c.Key)}
		case x.err != nil:
			return c.noResponse(x.err)
		}
		reply := call.Read(x.Body)
		if fault, failed := FaultIn(x.Response); failed {
			if call.Adapt != nil && call.Adapt(fault) {
				continue
			}
			if withTemperature && fault.Refuses("temperature") {
				c.noTemperature.Store(true)
				continue
			}
			if reply = c.withFault(reply, fault, x.Status); call.Unfiltered && reply.Status != model.Failed {
				return model.Fail(model.Transient, reply.Detail)
			}
		}
		if !withTemperature {
			reply.Dropped = []string{"temperature"}
		}
		return withoutMalformed(reply)
	}
}

// mayHaveWorked are the statuses after which a model may have done its work, as when a gateway gives up waiting.
var mayHaveWorked = []int{http.StatusOK, http.StatusRequestTimeout, http.StatusBadGateway, http.StatusGatewayTimeout, 524}

// withFault keeps the text that came before an error inside HTTP 200.
func (c *Client) withFault(partial model.Reply, fault Fault, status int) model.Reply {
	reply := fault.Reply()
	reply.Text, reply.Usage, reply.Cost, reply.ServedBy = partial.Text, partial.Usage, partial.Cost, partial.ServedBy
	if reply.Declined && reply.Text != "" {
		reply.Status, reply.Declined = model.Blocked, false
	}
	worked := reply.Status == model.Truncated || reply.Status == model.Malformed
	reply.Unbilled = !worked && reply.Usage == nil && !slices.Contains(mayHaveWorked, status)
	if reply.Failure == model.Rejected && slices.ContainsFunc(slices.Collect(maps.Keys(c.Parameters)), fault.Refuses) {
		reply.Failure, reply.Detail = model.Fatal, reply.Detail+"; check the model's parameters in redgauge.yaml"
	}
	return reply
}

// exchange is a response that was taken before an SDK could read it. Servers
// depart from the SDKs' types in many small ways, and errors come inside HTTP 200.
type exchange struct {
	ctx      context.Context
	verbatim map[string]any
	sent     bool
	err      error
	Response
}

type exchangeKey struct{}

var errTaken = errors.New("the response is read elsewhere")

// RoundTrip sends the request of a Call, and keeps the response from its caller.
func (c *Client) RoundTrip(req *http.Request) (*http.Response, error) {
	x := req.Context().Value(exchangeKey{}).(*exchange)
	req = req.WithContext(x.ctx)
	if x.err = cmp.Or(addParameters(req, x.verbatim), addParameters(req, c.Parameters)); x.err == nil {
		x.Response, x.err = c.send(req)
	}
	x.sent = true
	return nil, errTaken
}

// ForSDK returns the HTTP client that an SDK must use.
func (c *Client) ForSDK() *http.Client { return &http.Client{Transport: c} }

// Post sends the request of a Call as JSON, with the key as a bearer token.
func (c *Client) Post(ctx context.Context, url string, body any) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if c.Key != "" {
		req.Header.Set("Authorization", "Bearer "+c.Key)
	}
	_, err = c.RoundTrip(req) //nolint:bodyclose // it returns no response
	return err
}

func addParameters(req *http.Request, parameters map[string]any) error {
	if len(parameters) == 0 {
		return nil
	}
	body, err := io.ReadAll(req.Body)
	if err == nil {
		body, err = Merge(body, parameters)
	}
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return err
}

// Merge adds parameters to a JSON object. An object is merged with one of the same name, and null removes a key.
func Merge(object []byte, parameters map[string]any) (merged []byte, err error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) != nil || fields == nil {
		fields = map[string]json.RawMessage{}
	}
	for name, value := range parameters {
		switch inner := value.(type) {
		case nil:
			delete(fields, name)
		case map[string]any:
			fields[name], err = Merge(fields[name], inner)
		default:
			fields[name], err = json.Marshal(value)
		}
		if err != nil {
			return nil, err
		}
	}
	return json.Marshal(fields)
}
