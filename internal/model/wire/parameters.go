package wire

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
)

// addParameters merges parameters into the JSON body of a request.
func addParameters(req *http.Request, parameters map[string]any) error {
	if len(parameters) == 0 {
		return nil
	}
	body, err := io.ReadAll(req.Body)
	if err != nil {
		return err
	}
	merged, err := merge(body, parameters)
	if err != nil {
		return err
	}
	req.Body = io.NopCloser(bytes.NewReader(merged))
	req.ContentLength = int64(len(merged))
	req.GetBody = func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(merged)), nil
	}
	return nil
}

// merge adds parameters to a JSON object. An object is merged with one of the same name, and null removes a key.
func merge(object []byte, parameters map[string]any) ([]byte, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(object, &fields); err != nil || fields == nil {
		// What is absent, or is no object, is replaced.
		fields = map[string]json.RawMessage{}
	}
	for name, value := range parameters {
		if value == nil {
			delete(fields, name)
			continue
		}
		merged, err := mergeValue(fields[name], value)
		if err != nil {
			return nil, err
		}
		fields[name] = merged
	}
	return json.Marshal(fields)
}

func mergeValue(present []byte, value any) ([]byte, error) {
	if object, ok := value.(map[string]any); ok {
		return merge(present, object)
	}
	return json.Marshal(value)
}
