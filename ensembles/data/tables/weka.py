"""Read the cells of a file in Weka's ARFF format."""

import csv
import re

import arff

from ensembles.data.tables.limits import TableError, check_shape
from ensembles.data.tables.sheet import Sheet, gather

DECLARATION = re.compile(r"^[ \t]*@attribute\s", re.I | re.M)
# liac-arff knows no dates and rounds integers. Read as text, both get the usual treatment.
PLAIN_TYPE = re.compile(
    r"""^[ \t]*@attribute[ \t]+('[^'\n]*'|"[^"\n]*"|\S+)[ \t]+(?:date|integer)\b.*""", re.I | re.M
)
KEYWORD = re.compile(r"^[ \t]*(@\w+)[ \t]*", re.M)


def is_arff(text: str) -> bool:
    """Whether the text declares ARFF attributes."""
    return DECLARATION.search(text) is not None


def read_arff(text: str) -> Sheet:
    """The cells under their declared names; the index counts the data rows."""
    check_shape(columns=len(DECLARATION.findall(text)))
    text = KEYWORD.sub(r"\1 ", PLAIN_TYPE.sub(r"@attribute \1 string", text))
    lines = (line.strip() for line in text.splitlines())
    try:
        content = arff.load(lines, return_type=arff.DENSE_GEN)
        rows = ([_spell(value) for value in row] for row in content["data"])
        cells = gather(enumerate(rows, start=1))
    except TableError:
        raise
    except arff.ArffException as error:
        raise TableError(f"The ARFF file is damaged: {_describe(error)}") from None
    except (ValueError, IndexError, csv.Error):
        raise TableError("The ARFF file is damaged: a declaration or a row is malformed.") from None
    cells.columns = [name for name, _ in content["attributes"]]
    nominal = frozenset(name for name, kind in content["attributes"] if isinstance(kind, list))
    return Sheet(cells, decimal=".", nominal=nominal)


def _spell(value: str | float | None) -> str:
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "?" if value is None else value


def _describe(error: arff.ArffException) -> str:
    # The library's own str() fails when the offending text holds a per cent sign.
    place = f"line {error.line}" if error.line > 0 else "a data row"
    return str(error.message).replace("line %d", place)[:200]
