package store

import (
	"encoding/json"
	"fmt"
)

// Decode reads JSON that came from a store. We wrote it, so a failure means that the store is damaged.
func Decode(encoded []byte, into any) error {
	if err := json.Unmarshal(encoded, into); err != nil {
		const format = "the store is damaged, as a row of it can't be read (%w); " +
			"restore a copy, or name another with --store"
		return fmt.Errorf(format, err)
	}
	return nil
}
