"""Files as people save them give the same rows as clean ones."""

import csv
import datetime
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sentilab import UserError
from sentilab.tables.limits import MAX_ROW_CHARACTERS
from sentilab.tables.reading import open_table
from sentilab.tables.writing import table_writer

ROWS = [
    ["评论", "Label"],
    ["味道很好，送得也快", "好评"],
    ['他说"一般", 其实; 很差\n再也不来了', "差评"],
    ["null", "NA"],
    ["=1+1", "a\u2028b\x85c"],
]


def delimited(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def read(name, content, **options):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    with open_table(Path(name), **options) as table:
        return [table.columns, *(list(row.values()) for _, row in table.rows)]


TITLED = [["Reviews"], [], ["Exported on Monday", ""], *ROWS]
SAVED = {
    "clean.csv": delimited(),
    "bom 和 空格.CSV": delimited(lineterminator="\r\n").encode("utf-8-sig"),
    "gb18030.csv": delimited(lineterminator="\r\n").encode("gb18030"),
    "utf16.csv": delimited().encode("utf-16"),
    "excel unicode.txt": delimited(delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "old mac.csv": delimited(lineterminator="\r"),
    "semicolons.csv": delimited(delimiter=";"),
    "sep line.csv": "sep=;\n" + delimited(delimiter=";"),
    "tabs.csv": delimited(delimiter="\t"),
    "all quoted.tsv": delimited(delimiter="\t", quoting=csv.QUOTE_ALL),
    "all quoted.csv": delimited(quoting=csv.QUOTE_ALL),
    "title.csv": delimited(TITLED),
    "empty columns.csv": delimited([[*row, "", ""] for row in ROWS]),
    "lines.jsonl": "".join(json.dumps(dict(zip(ROWS[0], r, strict=True))) + "\n" for r in ROWS[1:]),
    "book.xlsx": workbook(notes=[["Ask Li"]], data=[*TITLED, [None], [None]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_form_gives_the_clean_rows(name):
    assert read(name, SAVED[name]) == ROWS


@pytest.mark.parametrize(
    ("text", "encoding"), [("It’s a café", "cp1252"), ("差", "gb18030"), ("好", "utf-8")]
)
def test_a_short_file_is_decoded(text, encoding):
    assert read("a.txt", text.encode(encoding)) == [["text"], [text]]


def test_the_encoding_can_be_named_and_is_utf8_after_a_long_ascii_start():
    assert read("a.txt", "評價".encode("big5"), encoding="big5")[1] == ["評價"]
    start = ("good " * 1000 + "\n") * 300
    assert read("a.txt", start + "好")[-1] == ["好"]
    with pytest.raises(UserError, match="name its encoding"):
        read("a.txt", (start + "好").encode("gb18030"))


def test_quotation_marks_in_a_tsv_swallow_nothing():
    rows = [["label", "text"], ["1", '"open'], ["0", '"great"'], ["1", 'five inches"']]
    for table in (rows, [row[::-1] for row in rows], [row[1:] for row in rows]):
        assert read("a.tsv", "".join("\t".join(row) + "\n" for row in table)) == table


def test_lines_that_look_like_a_header_are_lines():
    lines = ["review", "no comment, review", "good\tbad"]
    assert read("a.txt", "\n".join(lines)) == [["text"], *([line] for line in lines)]


def test_no_cell_and_no_row_is_lost():
    assert read("a.csv", "text\ngood, very\n\nbad\n") == [["text"], ["good, very"], [None], ["bad"]]
    assert read("a.csv", ",text,n,n\n0,a,1,2\n")[0] == ["column_1", "text", "n", "n_2"]
    day = datetime.datetime(2020, 1, 2)
    book = workbook(data=[["text"], ["a_x000D_", day], [], [5]])
    assert read("a.xlsx", book) == [["text", "column_2"], ["a\r", day], [None, None], [5, None]]


cell = st.text(st.sampled_from('a好,;"\n\u2028 '), max_size=6).map(lambda text: f"x{text}")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(cell, cell), max_size=6), st.sampled_from(["csv", "tsv", "jsonl", "xlsx"])
)
def test_what_is_written_is_read_back(rows, suffix):
    path, rows = Path(f"out.{suffix}"), [["first", "row"], *map(list, rows)]
    with table_writer(path, ["text", "label"], "text") as write:
        for text, label in rows:
            write({"text": text, "label": label})
    assert read(path.name, path.read_bytes()) == [["text", "label"], *rows]


def test_a_text_is_never_a_formula():
    texts = ["=1+1", "+1", "-good", "@cmd", "#N/A", "bell\x07"]
    for name in ("out.csv", "out.xlsx"):
        with table_writer(Path(name), ["text", "=n"], "text") as write:
            for text in texts:
                write({"text": text, "=n": "-1.5"})
    header, *rows = read("out.csv", Path("out.csv").read_bytes())
    assert header == ["text", "'=n"] and {row[1] for row in rows} == {"-1.5"}
    assert [row[0] for row in rows] == [*(f"'{text}" for text in texts[:4]), *texts[4:]]
    assert {c.data_type for row in openpyxl.load_workbook("out.xlsx").active for c in row} == {"s"}
    assert [row[0] for row in read("out.xlsx", Path("out.xlsx").read_bytes())[1:]] == texts


@pytest.mark.parametrize(
    ("name", "row", "message"),
    [("out.xlsx", {"text": "a" * 40_000}, "Excel would cut"), ("out.csv", {"new": 1}, "too late")],
)
def test_what_would_be_lost_in_writing_is_refused(name, row, message):
    with (
        pytest.raises(UserError, match=message),
        table_writer(Path(name), ["text"], "text") as write,
    ):
        write(row)
    assert not list(Path().iterdir())


def with_sheet(change):
    source, file = zipfile.ZipFile(io.BytesIO(workbook(data=ROWS))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            content = source.read(name)
            archive.writestr(name, change(content) if name.endswith("sheet2.xml") else content)
    return file.getvalue()


REFUSED = {
    "long.txt": (lambda: "a" * (MAX_ROW_CHARACTERS + 1), "over 1,000,000 characters"),
    "open.csv": (lambda: 'text,label\n"' + ("a" * 999 + "\n") * 1001, "line 2 .* quotation mark"),
    "shifted.csv": (lambda: "text,label\na,1\ngood, very,1\n", "line 3 has more cells"),
    "array.json": (lambda: '[{"text": "a"}]', "Line 1 .* not a JSON object"),
    "deep.jsonl": (lambda: "[" * 100_000, "not a JSON object"),
    "old.xls": (lambda: "", "Save it as .xlsx"),
    "renamed.xlsx": (delimited, "cannot be read as"),
    "two.xlsx": (lambda: workbook(a=ROWS, b=ROWS), "several sheets"),
    "cut.xlsx": (lambda: with_sheet(lambda xml: xml[:-200]), "cannot be read as"),
    "bomb.xlsx": (lambda: with_sheet(lambda xml: xml + b" " * 2**25), "expands to"),
    "entities.xlsx": (
        lambda: with_sheet(lambda xml: b'<!DOCTYPE a [<!ENTITY a "b">]>' + xml),
        "Entities",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(name):
    content, message = REFUSED[name]
    with pytest.raises(UserError, match=message):
        read(name, content())


def test_a_sheet_can_be_named():
    assert read("a.xlsx", workbook(a=ROWS[:2], b=ROWS), sheet="b") == ROWS
