package table

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode returns the text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252,
// and a warning if the encoding had to be guessed.
func Decode(data []byte) (text, warning string, err error) {
	if wide := wideEncoding(data); wide != nil {
		if len(data)%2 != 0 {
			return "", "", errors.New("the UTF-16 text is cut off; save the file again")
		}
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return "", "", err
		}
	}
	for bytes.HasPrefix(data, []byte("\ufeff")) {
		data = data[3:]
	}
	if utf8.Valid(data) {
		return string(data), "", nil
	}
	if offset, ok := notWestern(data); ok {
		line := bytes.Count(data[:offset], []byte("\n")) + 1
		return "", "", fmt.Errorf("line %d: the encoding is not UTF-8, UTF-16 or Windows-1252, or is mixed; save the file as UTF-8", line)
	}
	data, err = charmap.Windows1252.NewDecoder().Bytes(data)
	return string(data), "the file is not UTF-8, and was read as Windows-1252", err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// LineFeeds returns text with every kind of line end as "\n".
func LineFeeds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return lineEnds.Replace(text)
}

func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// notWestern finds the first byte that is not UTF-8, and signs that Windows-1252
// would garble the text: a byte that it lacks, a whole word of such bytes as in
// Cyrillic or Asian code pages, or as much good UTF-8 as bad.
func notWestern(data []byte) (offset int, found bool) {
	good, bad, run := 0, 0, 0
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			if bad++; bad == 1 {
				offset = i
			}
			if run++; run >= 4 || charmap.Windows1252.DecodeByte(data[i]) == utf8.RuneError {
				return i, true
			}
		case size > 1:
			good++
		default:
			run = 0
		}
		i += size
	}
	return offset, good >= bad
}
