"""How quickly hostile files are refused, each by a new process under a 1 GiB cap on its address space."""

import gzip
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

import openpyxl
from tools import as_zip

COMMAND = Path(sys.executable).with_name("evaldesk")
MILLION, SECONDS = 1_000_000, 5
ROW = {"input": "Where is my parcel? It is late.", "expected": "shipping", "output": "shipping"}


def workbook(rows, strings=None):
    """A real workbook, with its sheet's rows replaced."""
    empty, out = io.BytesIO(), io.BytesIO()
    book = openpyxl.Workbook()
    book.active["A1"] = "score"
    book.save(empty)
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    parts = {name: zipfile.ZipFile(empty).read(name) for name in zipfile.ZipFile(empty).namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>"
    if strings:
        parts["xl/sharedStrings.xml"] = f"<sst {space}><si><t>{strings}</t></si></sst>"
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


FILES = {
    "gzip of 10 GB": lambda: gzip.compress(b"0" * 10**8) * 100,
    "zip of 500 MB": lambda: as_zip([("run.csv", b"0" * 5 * 10**8)], 8),
    "zip of 2 GB that declares 1 kB": lambda: as_zip([("run.csv", bytes(2 * 10**9))], declared=1000),
    "xlsx of 500 MB": lambda: workbook(" " * 5 * 10**8),
    "xlsx with cells in far corners": lambda: workbook(
        '<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'
    ),
    "xlsx that repeats one string to 3 GB": lambda: workbook(
        '<row><c t="s"><v>0</v></c></row>' * 99_000, "x" * 32_000
    ),
    "JSON 10,000 deep": lambda: b'{"a":' * 10_000 + b"1" + b"}" * 10_000,
    "a million rows of CSV": lambda: (
        ",".join(ROW) + "\n" + (",".join(ROW.values()) + "\n") * MILLION
    ).encode(),
    "a million rows of JSON": lambda: json.dumps([ROW] * MILLION).encode(),
    "a million rows of JSONL": lambda: (json.dumps(ROW) + "\n").encode() * MILLION,
    "a million rows of Markdown": lambda: b"|expected|output|\n|-|-|\n" + b"|a-b|a-b|\n" * MILLION,
    "a million rows of xlsx": lambda: workbook("<row><c><v>1</v></c><c><v>1</v></c></row>" * MILLION),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def main():
    missed = False
    print("| File | Refused as | Seconds |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, make in FILES.items():
            path = Path(folder, "run")
            path.write_bytes(make())
            start = time.perf_counter()
            done = subprocess.run([COMMAND, "score", path], capture_output=True, text=True, preexec_fn=cap)
            seconds = time.perf_counter() - start
            refused = done.returncode == 2
            code = done.stderr.partition("(")[2].partition(")")[0] if refused else f"NO: {done.stderr[-200:]}"
            print(f"| {name} | `{code}` | {seconds:.1f} |", flush=True)
            missed |= not refused or seconds > SECONDS
    return os.EX_SOFTWARE if missed else 0


if __name__ == "__main__":
    sys.exit(main())
