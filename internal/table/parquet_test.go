package table_test

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

func TestParquetTypesComeOutAsPeopleWriteThem(t *testing.T) {
	tab := parse(t, "a.parquet", fixture(t, "pyarrow.parquet"))
	for name, want := range map[string][]string{
		"date":     {"2024-02-29", "1969-12-31", ""},
		"millis":   {"2024-02-29T13:45:10.25", "1960-01-01T00:00:00", ""},
		"nanos":    {"2024-02-29T13:45:10.25", "1960-01-01T00:00:00", ""},
		"utc":      {"2024-02-29T13:45:10.25Z", "1960-01-01T00:00:00Z", ""},
		"time32":   {"13:45:10", "00:00:00", ""},
		"time64":   {"13:45:10.000001", "00:00:00", ""},
		"decimal":  {"12.50", "-0.05", ""},
		"wide":     {"12345678901234567890123456.789", "-1.000", ""},
		"uint32":   {"4294967295", "0", ""},
		"uint64":   {"18446744073709551615", "0", ""},
		"half":     {"1.5", "-0.25", ""},
		"float":    {"0.1", "inf", ""},
		"uuid":     {"00112233-4455-6677-8899-aabbccddeeff", "", ""},
		"category": {"a", "b", "a"},
		"nothing":  {"", "", ""},
		"dates":    {`["2024-02-29",null]`, "[]", ""},
		"lists":    {"[[1,2],[],[3]]", "[null]", ""},
		"chat":     {`[{"content":"hi","role":"user"},{"content":null,"role":"tool"}]`, "[]", ""},
		"struct":   {`{"cost":12.50,"on":"2024-02-29"}`, `{"cost":null,"on":null}`, ""},
		"map":      {`{"1":"a","2":null}`, "{}", ""},
	} {
		wantColumn(t, tab, name, want...)
	}

	spark := parse(t, "a.parquet", fixture(t, "int96.parquet"))
	wantColumn(t, spark, "when", "2024-02-29T13:45:10.25", "1960-01-01T00:00:00", "")
	wantColumn(t, spark, "decimal", "12.50", "-0.05", "")
}

// splitFooter returns the pages of a Parquet file, and its footer.
func splitFooter(file string) (pages, footer string) {
	end := len(file) - 8
	start := end - int(binary.LittleEndian.Uint32([]byte(file[end:])))
	return file[:start], file[start:end]
}

func joinFooter(pages, footer string) string {
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(footer)))
	return pages + footer + string(length) + "PAR1"
}

func withFooter(t *testing.T, file string, edit func(*format.FileMetaData)) string {
	t.Helper()
	pages, footer := splitFooter(file)
	var metadata format.FileMetaData
	check(t, thrift.Unmarshal(new(thrift.CompactProtocol), []byte(footer), &metadata))
	edit(&metadata)
	edited, err := thrift.Marshal(new(thrift.CompactProtocol), &metadata)
	check(t, err)
	return joinFooter(pages, string(edited))
}

func TestADamagedParquetFileIsNeverReadInPart(t *testing.T) {
	file := written(t, "a.parquet", source(strings.Fields("one two three")...))
	pages, footer := splitFooter(file)
	for name, content := range map[string]string{
		"cut.parquet":        file[:len(file)/2],
		"cut and misnamed":   file[:len(file)/2],
		"pages lost.parquet": joinFooter(pages[:len(pages)/2], footer),
		"rows lost.parquet":  withFooter(t, file, func(m *format.FileMetaData) { m.RowGroups[0].NumRows = 5 }),
		"group lost.parquet": withFooter(t, file, func(m *format.FileMetaData) { m.NumRows = 5 }),
		// Field 2 is a list of structs, which claims 2^31-1 of them.
		"endless list.parquet": joinFooter(pages, "\x29\xfc\xff\xff\xff\xff\x07"),
	} {
		badFile{name: name, content: content, want: "damaged or cut off"}.wantRefused(t)
	}
}
