// Package journal stores each reply under a key that follows from its call, so that no call is paid for twice.
//
// The key and the stored form of a reply are formats: a change to either loses users what they have paid for.
// Package store holds the bytes, and this package gives them their meaning.
package journal

import (
	"crypto/sha256"
	"encoding/json"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/store"
)

const (
	// keyVersion changes only if the meaning of a key must. Every stored reply would then be paid for again.
	keyVersion = 1
	// replyFormat is stamped on each new reply. Those of format 1 have no stamp.
	replyFormat = 2
)

// hashedCall is what a key is the hash of.
type hashedCall struct {
	Version  int           `json:"version"`
	Model    string        `json:"model"`
	Revision string        `json:"revision"`
	Place    model.Place   `json:"place"`
	Request  model.Request `json:"request"`
}

// storedReply is a reply as the journal holds it.
type storedReply struct {
	model.Reply
	Format int `json:"format,omitempty"`
	// Retry names the retry that got this block.
	Retry string `json:"retry,omitempty"`
}

// Source says where an answer came from.
type Source uint8

// The sources of an answer.
const (
	FromProvider Source = iota
	FromJournal
	// Unsent is the source of a failure that stands in for a call that was held back.
	Unsent
)

// Answer is how a call ended, and where that came from.
type Answer struct {
	model.Reply
	Source Source
	// StoredAt is zero for a failure, which is never stored.
	StoredAt time.Time

	// encoded is the reply as it is stored.
	encoded []byte
	// retry names the retry that confirmed a block.
	retry string
}

// NotSent returns the answer to a call that was held back.
func NotSent(why string) Answer {
	return Answer{Reply: model.Fail(model.Transient, "not sent: "+why), Source: Unsent}
}

// Journal is a store's replies, as one run sees them.
type Journal struct {
	Store *store.Store
	// Revision is part of each key, so a new one draws new replies.
	Revision string
	// Retry names the retry of blocks that the run works on, or is empty.
	//
	// A retry asks each stored block again, once. Its name is stored with every block that it confirms:
	// that is how its other units, and its workers, know not to ask again, whatever their clocks say.
	Retry string
}

// Key returns the key of a call to the model of some identity.
func (j Journal) Key(identity string, place model.Place, req model.Request) ([]byte, error) {
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(hashedCall{
		Version:  keyVersion,
		Model:    identity,
		Revision: j.Revision,
		Place:    place,
		Request:  req,
	})
	if err != nil {
		return nil, err
	}
	return hash.Sum(nil), nil
}

// LookUp returns the reply that is stored under a key.
func (j Journal) LookUp(key []byte) (answer Answer, found bool, err error) {
	entry, found, err := j.Store.Reply(key)
	if err != nil || !found {
		return Answer{}, false, err
	}
	answer, err = decode(entry, FromJournal)
	if err != nil {
		return Answer{}, false, err
	}
	return answer, true, nil
}

// NeedsRetry reports whether a stored reply is a block that the retry has yet to ask again.
func (j Journal) NeedsRetry(stored Answer) bool {
	return j.Retry != "" && stored.Status == model.Blocked && stored.retry != j.Retry
}

// Keep stores a new reply, in the place of old unless that is the zero Answer.
// It returns the reply as it is read back, which makes a first run and a resumed one the same.
func (j Journal) Keep(key []byte, modelName string, old Answer, reply model.Reply) (Answer, error) {
	stored := storedReply{Reply: reply, Format: replyFormat}
	if reply.Status == model.Blocked {
		stored.Retry = j.Retry
	}
	encoded, err := json.Marshal(stored)
	if err != nil {
		return Answer{}, err
	}
	entry, err := j.Store.ReplaceReply(key, modelName, old.encoded, encoded)
	if err != nil {
		return Answer{}, err
	}
	return decode(entry, FromProvider)
}

func decode(entry store.Entry, source Source) (Answer, error) {
	var stored storedReply
	if err := store.Decode(entry.Reply, &stored); err != nil {
		return Answer{}, err
	}
	stored.Legacy = stored.Format == 0
	return Answer{
		Reply:    stored.Reply,
		Source:   source,
		StoredAt: entry.StoredAt,
		encoded:  entry.Reply,
		retry:    stored.Retry,
	}, nil
}
