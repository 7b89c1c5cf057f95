package table

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestADocumentReadsBackCellForCell(t *testing.T) {
	names := []string{"a", "A", "a", "", "", "b c", "b_c", "data", `"é\`, "1"}
	values := []Cell{
		{}, {}, {Kind: String}, Text("null"), Text("12"), Text("'=x\r\n\u2028<y>"), Int(12), Bool(false),
		{Text: "1.50", Kind: Literal}, {Text: `[{"prompt":null}]`, Kind: Literal},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		want := &Table{}
		for range 1 + random.IntN(6) {
			want.Columns = append(want.Columns, names[random.IntN(len(names))])
		}
		for range 1 + random.IntN(4) {
			var row Row
			for range want.Columns {
				row.Cells = append(row.Cells, values[random.IntN(len(values))])
			}
			want.Rows = append(want.Rows, row)
		}
		got, err := FromDocument("rows", want.Document())
		if err != nil {
			t.Fatal(err)
		}
		sameCells := func(a, b Row) bool { return slices.Equal(a.Cells, b.Cells) }
		if !slices.Equal(got.Columns, want.Columns) || !slices.EqualFunc(got.Rows, want.Rows, sameCells) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func TestADocumentWithoutNullsKeepsItsColumnsInOrder(t *testing.T) {
	got, err := FromDocument("rows", []byte(`{"b":1,"d":2}`+"\n"+`{"a":3,"b":4}`+"\n"+`{"b":5,"c":6,"d":7}`+"\n"))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got.Columns, []string{"a", "b", "c", "d"}) || got.Rows[0].At(3) != Int(2) {
		t.Errorf("got %+v", got)
	}
}

func TestADamagedDocumentIsRefused(t *testing.T) {
	if got, err := FromDocument("rows", []byte(`{"a":1}`+"\n"+`{"a":`)); err == nil {
		t.Errorf("got %+v", got)
	}
}
