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

const byteOrderMark = "\ufeff"

// Decode returns the text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252,
// and a warning if the encoding had to be guessed.
func Decode(data []byte) (text, warning string, err error) {
	decoded, warning, err := toUTF8(data)
	return string(decoded), warning, err
}

func toUTF8(data []byte) (text []byte, warning string, err error) {
	source, unit := wideEncoding(data)
	if len(data)%unit != 0 {
		return nil, "", errors.New("the UTF-16 or UTF-32 text is cut off; save the file again")
	}
	if source == nil {
		data = bytes.TrimLeft(data, byteOrderMark)
		if utf8.Valid(data) {
			return data, "", nil
		}
		if err := checkWestern(data); err != nil {
			return nil, "", err
		}
		source = charmap.Windows1252
		warning = "the file is not UTF-8, and was read as Windows-1252"
	}
	text, err = source.NewDecoder().Bytes(data)
	return bytes.TrimLeft(text, byteOrderMark), warning, err
}

// wideEncoding returns the UTF-16 or UTF-32 that data begins in, or nil, and the bytes in one unit of it.
func wideEncoding(data []byte) (source encoding.Encoding, unit int) {
	begins := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case begins("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), 4
	case begins("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), 4
	case begins("\xff\xfe"), len(data) >= 4 && data[0] != 0 && data[1] == 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2
	case begins("\xfe\xff"), len(data) >= 4 && data[0] == 0 && data[1] != 0 && data[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2
	}
	return nil, 1
}

// checkWestern refuses what Windows-1252 would garble, since a garbled prompt would be paid for and scored:
// a byte that it lacks, a word of foreign bytes as in Cyrillic or Asian code pages, or as much UTF-8 as not.
func checkWestern(data []byte) error {
	var valid, invalid, inWord, firstInvalid int
	for offset, r := range string(data) {
		switch {
		case r < utf8.RuneSelf:
			inWord = 0
		case r != utf8.RuneError, bytes.HasPrefix(data[offset:], []byte("\ufffd")):
			valid++
		case inWord == 3, charmap.Windows1252.DecodeByte(data[offset]) == utf8.RuneError:
			return unknownEncoding(data[:offset])
		default:
			if invalid == 0 {
				firstInvalid = offset
			}
			invalid++
			inWord++
		}
	}
	if valid >= invalid {
		return unknownEncoding(data[:firstInvalid])
	}
	return nil
}

func unknownEncoding(before []byte) error {
	line := 1 + bytes.Count(before, []byte("\n"))
	return fmt.Errorf("line %d: the encoding is not UTF-8, UTF-16 or Windows-1252, or is mixed; save the file as UTF-8",
		line)
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// LineFeeds returns text with every kind of line end as "\n".
func LineFeeds(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return lineEnds.Replace(text)
}

func countLineEnds(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}
