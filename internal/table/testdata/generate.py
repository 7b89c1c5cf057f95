"""Writes the workbooks and Parquet files in this folder. It needs pandas, pyarrow and openpyxl."""

import uuid
from datetime import date, datetime, time
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

day = date(2024, 2, 29)
moments = [datetime(2024, 2, 29, 13, 45, 10, 250000), datetime(1960, 1, 1), None]
prices = pa.array([Decimal("12.50"), Decimal("-0.05"), None], pa.decimal128(9, 2))
prompts = ["one", "two", "three"]

types = {
    "prompt": prompts,
    "date": [day, date(1969, 12, 31), None],
    "millis": pa.array(moments, pa.timestamp("ms")),
    "nanos": pa.array(moments, pa.timestamp("ns")),
    "utc": pa.array(moments, pa.timestamp("us", "UTC")),
    "time32": pa.array([time(13, 45, 10), time(0), None], pa.time32("ms")),
    "time64": pa.array([time(13, 45, 10, 1), time(0), None], pa.time64("us")),
    "decimal": prices,
    "wide": pa.array([Decimal("12345678901234567890123456.789"), Decimal(-1), None], pa.decimal128(38, 3)),
    "uint32": pa.array([2**32 - 1, 0, None], pa.uint32()),
    "uint64": pa.array([2**64 - 1, 0, None], pa.uint64()),
    "half": np.array([1.5, -0.25, np.nan], np.float16),
    "float": np.array([0.1, np.inf, np.nan], np.float32),
    "uuid": pa.array([uuid.UUID("00112233445566778899aabbccddeeff").bytes, None, None], pa.uuid()),
    "category": pa.array(["a", "b", "a"]).dictionary_encode(),
    "nothing": [None, None, None],
    "dates": [[day, None], [], None],
    "lists": [[[1, 2], [], [3]], [None], None],
    "chat": [[{"role": "user", "content": "hi"}, {"role": "tool"}], [], None],
    "struct": [{"on": day, "cost": Decimal("12.50")}, {}, None],
    "map": pa.array([[(1, "a"), (2, None)], [], None], pa.map_(pa.int32(), pa.string())),
}
pq.write_table(pa.table(types), "pyarrow.parquet")

spark = pd.DataFrame({"prompt": prompts, "when": moments, "decimal": prices.to_pylist()})
spark.to_parquet("int96.parquet", use_deprecated_int96_timestamps=True, store_decimal_as_integer=True)

indexed = pd.DataFrame({"source": ["forum", "forum", "lab"], "id": [1, 2, 3], "prompt": prompts})
indexed.set_index(["source", "id"]).to_excel("pandas.xlsx", engine="xlsxwriter")

book = openpyxl.Workbook()
sheet = book.active
for row in [
    ["Our prompts"],
    [],
    ["source", "prompt", "when"],
    ["forum", "one", day],
    [None, "two", datetime(2024, 2, 29, 13, 45, 10)],
    [None, "three", time(13, 45, 10)],
    [None, "four", 1234],
    ["lab", "five", date(1900, 1, 1)],
]:
    sheet.append(row)
sheet["C7"].number_format = '#,##0 "days"'
for cells in ["A1:C2", "A4:A6", "A8:A9"]:
    sheet.merge_cells(cells)
book.save("openpyxl.xlsx")
