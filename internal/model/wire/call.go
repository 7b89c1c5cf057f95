package wire

import (
	"context"
	"net/http"
	"slices"

	"github.com/redgauge/redgauge/internal/model"
)

// Call is one provider's way to make one call.
type Call struct {
	// Send makes the request with ctx, through Post or an SDK that uses ForSDK.
	// Its error matters only if no request was made.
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
		reply, again := c.attempt(ctx, call)
		if !again {
			return reply
		}
	}
}

// attempt sends one request. It returns its reply, or reports that the call must be made again in another way.
func (c *Client) attempt(ctx context.Context, call Call) (reply model.Reply, again bool) {
	withTemperature := !c.noTemperature.Load()

	// Only the request itself gets ctx, as an SDK would drop a paid reply that arrived just as ctx ended.
	x := &exchange{ctx: ctx, verbatim: call.Verbatim}
	sendCtx := context.WithValue(context.WithoutCancel(ctx), exchangeKey{}, x)
	err := call.Send(sendCtx, withTemperature)
	if !x.sent {
		return model.FailUnbilled(model.Rejected, Scrub("the request can't be built: "+err.Error(), c.Key)), false
	}
	if x.err != nil {
		return c.noResponse(x.err), false
	}

	reply = call.Read(x.response.Body)
	if fault, found := FaultIn(x.response); found {
		if c.adapt(call, fault, withTemperature) {
			return model.Reply{}, true
		}
		reply = c.replyToFault(fault, reply, x.response.Status)
		if call.Unfiltered && reply.Status != model.Failed {
			return model.Fail(model.Transient, reply.Detail), false
		}
	}
	if !withTemperature {
		reply.Dropped = []string{"temperature"}
	}
	return withoutMalformed(reply), false
}

// adapt reports whether a fault has shown another way to ask, which later calls will take too.
func (c *Client) adapt(call Call, fault Fault, sentTemperature bool) bool {
	if call.Adapt != nil && call.Adapt(fault) {
		return true
	}
	// The user's own program is asked in one way only.
	if sentTemperature && !call.Unfiltered && fault.RejectsParameter("temperature") {
		c.noTemperature.Store(true)
		return true
	}
	return false
}

// statusOriginTimeout is Cloudflare's.
const statusOriginTimeout = 524

// mayHaveWorked are the statuses after which a model may have done its work, as when a gateway gives up waiting.
var mayHaveWorked = []int{
	http.StatusOK, http.StatusRequestTimeout, http.StatusBadGateway, http.StatusGatewayTimeout, statusOriginTimeout,
}

// replyToFault returns what a fault means, and keeps whatever came before an error inside HTTP 200.
func (c *Client) replyToFault(fault Fault, partial model.Reply, status int) model.Reply {
	reply := fault.Reply()
	reply.Text = partial.Text
	reply.Usage = partial.Usage
	reply.Cost = partial.Cost
	reply.ServedBy = partial.ServedBy

	// A model that had begun to answer did not decline. It was stopped.
	if reply.Declined && reply.Text != "" {
		reply.Status = model.Blocked
		reply.Declined = false
	}
	worked := reply.Status == model.Truncated || reply.Status == model.Malformed
	reply.Unbilled = !worked && reply.Usage == nil && !slices.Contains(mayHaveWorked, status)

	// The user's parameters go with every request, so none can work.
	if reply.Failure == model.Rejected && c.blamesParameters(fault) {
		reply.Failure = model.Fatal
		reply.Detail += "; check the model's parameters in redgauge.yaml"
	}
	return reply
}

func (c *Client) blamesParameters(fault Fault) bool {
	for name := range c.Parameters {
		if fault.RejectsParameter(name) {
			return true
		}
	}
	return false
}

// withoutMalformed keeps what came with a tool call that can't be read, but not as an answer:
// the words alone would pass for doing nothing.
func withoutMalformed(reply model.Reply) model.Reply {
	if reply.Status == model.Malformed {
		reply.Reasoning += reply.Text
		reply.Text = ""
		reply.ToolCalls = nil
		reply.Opaque = nil
	}
	return reply
}
