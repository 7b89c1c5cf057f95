package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// converter turns a stored value into what it stands for, as a type that encoding/json knows.
type converter func(parquet.Value) any

// maxDecimalScale is well over any writer's, and keeps a damaged one from making a number without end.
const maxDecimalScale = 1000

// convertersOf returns a converter for each leaf column.
func convertersOf(file *parquet.File) []converter {
	var converters []converter
	elements := file.Metadata().Schema // in the order of this walk
	var walk func(*parquet.Column)
	walk = func(column *parquet.Column) {
		// The library's types leave out some that the file's own schema has.
		logical := elements[0].LogicalType.Value
		elements = elements[1:]
		if logical == nil {
			logical = logicalType(column)
		}
		if column.Leaf() {
			converters = append(converters, converterOf(logical))
		}
		for _, child := range column.Columns() {
			walk(child)
		}
	}
	walk(file.Root())
	return converters
}

func logicalType(column *parquet.Column) format.LogicalTypeValue {
	logical := column.Type().LogicalType()
	if logical == nil {
		return nil
	}
	return logical.Value
}

func converterOf(logical format.LogicalTypeValue) converter {
	switch logical := logical.(type) {
	case *format.StringType, *format.EnumType:
		return func(v parquet.Value) any { return string(v.ByteArray()) }
	case *format.DateType:
		return func(v parquet.Value) any { return dayFromEpoch(int(v.Int32())).Format(dateLayout) }
	case *format.TimeType:
		return func(v parquet.Value) any { return sinceEpoch(v, logical.Unit).Format(timeLayout) }
	case *format.TimestampType:
		layout := dateTimeLayout
		if logical.IsAdjustedToUTC {
			layout = time.RFC3339Nano
		}
		return func(v parquet.Value) any { return sinceEpoch(v, logical.Unit).Format(layout) }
	case *format.DecimalType:
		return func(v parquet.Value) any { return decimal(v, int(min(max(logical.Scale, 0), maxDecimalScale))) }
	case *format.IntType:
		if !logical.IsSigned {
			return unsigned
		}
	case *format.UUIDType:
		return uuid
	case *format.Float16Type:
		return halfFloat
	case *format.JsonType:
		return jsonValue
	}
	return plainValue
}

func plainValue(v parquet.Value) any {
	switch v.Kind() {
	case parquet.Boolean:
		return v.Boolean()
	case parquet.Int32, parquet.Int64:
		return integer(v)
	case parquet.Int96:
		return int96Timestamp(v)
	case parquet.Float:
		return finite(v.Float())
	case parquet.Double:
		return finite(v.Double())
	default:
		return v.ByteArray()
	}
}

func integer(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func unsigned(v parquet.Value) any {
	if v.Kind() == parquet.Int32 {
		return v.Uint32()
	}
	return v.Uint64()
}

// finite returns what JSON can hold of a number.
func finite[T float32 | float64](x T) any {
	switch {
	case math.IsNaN(float64(x)):
		return nil // pandas writes it for a missing number
	case math.IsInf(float64(x), 1):
		return "inf"
	case math.IsInf(float64(x), -1):
		return "-inf"
	}
	return x
}

func dayFromEpoch(days int) time.Time { return time.Unix(0, 0).UTC().AddDate(0, 0, days) }

func sinceEpoch(v parquet.Value, unit format.TimeUnit) time.Time {
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		return time.UnixMilli(integer(v)).UTC()
	case *format.MicroSeconds:
		return time.UnixMicro(integer(v)).UTC()
	}
	return time.Unix(0, integer(v)).UTC()
}

// int96Timestamp reads the form of Spark and Hive: nanoseconds into the day, then the Julian day.
func int96Timestamp(v parquet.Value) string {
	const julianDayOfEpoch = 2_440_588
	words := v.Int96()
	nanoseconds := time.Duration(words[1])<<32 | time.Duration(words[0])
	day := dayFromEpoch(int(words[2]) - julianDayOfEpoch)
	return day.Add(nanoseconds).Format(dateTimeLayout)
}

// decimal keeps every digit, which a float would not.
func decimal(v parquet.Value, scale int) json.Number {
	unscaled := new(big.Int)
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		unscaled.SetInt64(integer(v))
	} else {
		stored := v.ByteArray() // two's complement, with the high byte first
		unscaled.SetBytes(stored)
		if len(stored) > 0 && stored[0] >= 0x80 {
			modulus := new(big.Int).Lsh(big.NewInt(1), uint(8*len(stored)))
			unscaled.Sub(unscaled, modulus)
		}
	}
	divisor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return json.Number(new(big.Rat).SetFrac(unscaled, divisor).FloatString(scale))
}

func uuid(v parquet.Value) any {
	b := v.ByteArray()
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

// halfFloat reads IEEE 754's 16 bits: one of sign, five of exponent and ten of fraction.
func halfFloat(v parquet.Value) any {
	stored := v.ByteArray()
	bits := int(stored[1])<<8 | int(stored[0])
	exponent := bits >> 10 & 0x1f
	fraction := float64(bits & 0x3ff)
	var x float64
	switch {
	case exponent == 0:
		x = math.Ldexp(fraction, -24)
	case exponent < 0x1f:
		x = math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		x = math.Inf(1)
	default:
		x = math.NaN()
	}
	if bits&0x8000 != 0 {
		x = -x
	}
	return finite(float32(x))
}

func jsonValue(v parquet.Value) any {
	stored := bytes.TrimSpace(v.ByteArray())
	if !json.Valid(stored) {
		return string(v.ByteArray())
	}
	return json.RawMessage(stored)
}
