package table

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// The library reserves memory by the counts in a file's footer and page headers, so they are checked first.

// decodeThrift fills v from the start of data, and returns the number of bytes that it took.
func decodeThrift(data []byte, v any) (int, error) {
	reader := new(thrift.CompactProtocol).NewReaderFromBytes(data)
	if err := thrift.NewDecoder(reader).Decode(v); err != nil {
		return 0, damagedParquet(err)
	}
	return reader.BytesRead(), nil
}

func checkParquetFooter(data []byte) error {
	const trailerSize = 8 // the footer's length, and the signature
	end := len(data) - trailerSize
	if end < 0 || string(data[end+4:]) != "PAR1" {
		return damagedParquet(errors.New("it has no footer"))
	}
	length := int64(binary.LittleEndian.Uint32(data[end:]))
	if length > int64(end) {
		return damagedParquet(errors.New("its footer is longer than the file"))
	}
	footer := data[end-int(length) : end]

	// Skipping every field reserves nothing, and fails on a list that is shorter than it claims.
	if _, err := decodeThrift(footer, &struct{}{}); err != nil {
		return err
	}
	var metadata format.FileMetaData
	if _, err := decodeThrift(footer, &metadata); err != nil {
		return err
	}
	return checkParquetSchema(metadata.Schema)
}

// checkParquetSchema takes the tree of columns as the file has it: each group, and then its children.
func checkParquetSchema(schema []format.SchemaElement) error {
	leaves := 0
	var childrenLeft []int32 // of each open group
	for _, element := range schema {
		if len(childrenLeft) > MaxNesting {
			return errNesting
		}
		if len(childrenLeft) > 0 {
			childrenLeft[len(childrenLeft)-1]--
		}
		if element.NumChildren.V > 0 {
			childrenLeft = append(childrenLeft, element.NumChildren.V)
			continue
		}
		leaves++
		for len(childrenLeft) > 0 && childrenLeft[len(childrenLeft)-1] == 0 {
			childrenLeft = childrenLeft[:len(childrenLeft)-1]
		}
	}
	if leaves > MaxColumns {
		return errColumns
	}
	return nil
}

// parquetSize adds up what a file claims to hold.
type parquetSize struct {
	bytes  int64
	values int64
}

func (s *parquetSize) add(bytes, values int64) error {
	if bytes < 0 || values < 0 {
		return damagedParquet(errors.New("a count is negative"))
	}
	s.bytes += min(bytes, MaxUnpackedBytes+1)
	s.values += min(values, MaxCells+1)
	switch {
	case s.bytes > MaxUnpackedBytes:
		return errUnpacked
	case s.values > MaxCells:
		return errCells
	}
	return nil
}

func checkParquetSize(file *parquet.File, data []byte) error {
	var rows, byFooter, byPages parquetSize
	for _, group := range file.Metadata().RowGroups {
		if err := rows.add(0, group.NumRows); err != nil {
			return err
		}
		for _, chunk := range group.Columns {
			if err := byFooter.add(chunk.MetaData.TotalUncompressedSize, chunk.MetaData.NumValues); err != nil {
				return err
			}
			if err := byPages.addPages(&chunk.MetaData, data); err != nil {
				return err
			}
		}
	}
	columns := int64(len(file.Root().Columns()))
	return checkSize(rows.values, max(rows.values*columns, byPages.values))
}

// addPages adds what the pages of one column chunk say of themselves.
func (s *parquetSize) addPages(chunk *format.ColumnMetaData, data []byte) error {
	offset := chunk.DataPageOffset
	if chunk.DictionaryPageOffset > 0 {
		offset = chunk.DictionaryPageOffset
	}
	for valuesLeft := chunk.NumValues; valuesLeft > 0; {
		if offset < 0 || offset >= int64(len(data)) {
			return damagedParquet(errors.New("a page lies outside the file"))
		}
		var header format.PageHeader
		headerSize, err := decodeThrift(data[offset:], &header)
		if err != nil {
			return err
		}
		offset += int64(headerSize) + int64(header.CompressedPageSize)
		// An entry of a dictionary takes at least one bit.
		entries := int64(header.DictionaryPageHeader.V.NumValues)
		overfull := entries > 8*int64(header.UncompressedPageSize) || entries > MaxCells
		if header.CompressedPageSize < 0 || offset > int64(len(data)) || overfull {
			return damagedParquet(fmt.Errorf("a page of %q has an impossible size", chunk.PathInSchema))
		}
		values := int64(max(header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues))
		if err := s.add(int64(header.UncompressedPageSize), values); err != nil {
			return err
		}
		valuesLeft -= values
	}
	return nil
}
