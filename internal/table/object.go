package table

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Fields returns the keys and values of a cell that holds a JSON object, in their order.
func (c Cell) Fields() (keys []string, values []Cell, ok bool) {
	if !strings.HasPrefix(c.Text, "{") {
		return nil, nil, false
	}
	count, err := checkJSON([]byte(c.Text))
	if err != nil || count != 1 {
		return nil, nil, false
	}
	for key, value := range gjson.Parse(c.Text).ForEach {
		keys = append(keys, key.Str)
		values = append(values, jsonCell(value))
	}
	return keys, values, true
}

// Within returns what stands under a path of keys, such as "score.value", in a cell that holds a JSON object.
func (c Cell) Within(path string) Cell {
	for key := range strings.SplitSeq(path, ".") {
		keys, values, _ := c.Fields()
		at := slices.Index(keys, key)
		if at < 0 {
			return Cell{}
		}
		c = values[at]
	}
	return c
}

// Object returns a cell that holds keys and values as a JSON object, in their order, less absent values.
func Object(keys []string, values []Cell) Cell {
	object := []byte{'{'}
	for i, value := range values {
		if value.Kind == Absent {
			continue
		}
		if len(object) > 1 {
			object = append(object, ',')
		}
		encodedKey, _ := encode(keys[i]) // text always encodes
		encodedValue, _ := value.MarshalJSON()
		object = append(object, encodedKey...)
		object = append(object, ':')
		object = append(object, encodedValue...)
	}
	object = append(object, '}')
	return Cell{Text: string(object), Kind: Literal}
}
