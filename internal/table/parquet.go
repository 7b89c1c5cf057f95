package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
)

func (t *Table) parseParquet(data []byte) (err error) {
	t.Unit = "row"
	defer func() {
		// The library panics on some damaged files.
		if cause := recover(); cause != nil {
			err = damagedParquet(fmt.Errorf("%v", cause))
		}
	}()
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return damagedParquet(err)
	}
	if err := checkParquetLimits(file); err != nil {
		return err
	}
	for _, field := range file.Schema().Fields() {
		t.Columns = append(t.Columns, strings.TrimSpace(field.Name()))
	}
	reader := parquet.NewReader(file)
	defer reader.Close()
	for size := 0; ; {
		record := map[string]any{}
		if err := reader.Read(&record); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damagedParquet(err)
		}
		row := Row{Number: len(t.Rows) + 1}
		for _, field := range file.Schema().Fields() {
			cell := parquetCell(record[field.Name()])
			if len(cell.Text) > MaxFieldBytes {
				return fmt.Errorf("row %d: %w", row.Number, errFieldSize)
			}
			// A dictionary may repeat one value any number of times.
			if size += len(cell.Text); size > MaxUnpackedBytes {
				return errUnpacked
			}
			row.Cells = append(row.Cells, cell)
		}
		t.Rows = append(t.Rows, row)
	}
}

func damagedParquet(cause error) error {
	return fmt.Errorf("the Parquet file is damaged or cut off (%w); download it again", cause)
}

func checkParquetLimits(file *parquet.File) error {
	columns := file.Schema().Columns()
	if len(columns) > MaxColumns {
		return errColumns
	}
	for _, path := range columns {
		if len(path) > MaxNesting {
			return fmt.Errorf("column %q nests deeper than the limit of %d; flatten it", path[0], MaxNesting)
		}
	}
	var size, cells int64
	for _, group := range file.Metadata().RowGroups {
		for _, column := range group.Columns {
			if size += min(column.MetaData.TotalUncompressedSize, MaxUnpackedBytes+1); size > MaxUnpackedBytes {
				return errUnpacked
			}
			if cells += min(column.MetaData.NumValues, MaxCells+1); cells > MaxCells {
				return errCells
			}
		}
	}
	return nil
}

func parquetCell(value any) Cell {
	switch v := value.(type) {
	case string:
		return Text(v)
	case []byte:
		return Text(string(v))
	}
	raw, err := json.Marshal(value)
	if err != nil {
		return Cell{} // NaN, which pandas writes for a missing number
	}
	return cellOf(raw)
}

// writeParquet builds the schema from a struct type, the library's only way to keep columns in order.
func writeParquet(w io.Writer, src Source) error {
	goTypes := map[Type]any{Strings: "", Integers: int64(0), Booleans: false, Numbers: float64(0)}
	fields := make([]reflect.StructField, len(src.Columns))
	for i, column := range src.Columns {
		// A comma would end the name in the tag.
		name := strings.ReplaceAll(column.Name, ",", ";")
		fields[i] = reflect.StructField{
			Name: "F" + strconv.Itoa(i),
			Type: reflect.PointerTo(reflect.TypeOf(goTypes[column.Type])),
			Tag:  reflect.StructTag("parquet:" + strconv.Quote(name+",optional")),
		}
	}
	schema := parquet.NewSchema("redgauge", parquet.SchemaOf(reflect.New(reflect.StructOf(fields)).Interface()))
	writer := parquet.NewWriter(w, schema, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(10_000))
	for cells, err := range src.Rows {
		if err != nil {
			return err
		}
		row := make(parquet.Row, len(cells))
		for i, cell := range cells {
			if row[i] = parquet.NullValue().Level(0, 0, i); cell.Kind != Absent {
				row[i] = parquetValue(cell, src.Columns[i].Type).Level(0, 1, i)
			}
		}
		if _, err := writer.WriteRows([]parquet.Row{row}); err != nil {
			return err
		}
	}
	return writer.Close()
}

func parquetValue(cell Cell, typ Type) parquet.Value {
	switch typ {
	case Integers:
		n, _ := strconv.ParseInt(cell.Text, 10, 64)
		return parquet.Int64Value(n)
	case Numbers:
		x, _ := strconv.ParseFloat(cell.Text, 64)
		return parquet.DoubleValue(x)
	case Booleans:
		return parquet.BooleanValue(cell.Text == "true")
	}
	return parquet.ByteArrayValue([]byte(cell.Text))
}
