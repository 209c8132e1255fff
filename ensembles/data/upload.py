"""A user's file and their choices about it, read into a table and a plane that can be drawn."""

import io
from dataclasses import dataclass, field, replace

from ensembles.data.dataset import Dataset, Task
from ensembles.data.projection import project, telling_columns
from ensembles.data.tables import Sheet, Table, TableError, interpret, read_sheet
from ensembles.data.tables.label import MARKS


@dataclass(frozen=True)
class Request:
    """How to read a file. None leaves a choice to the reader's guess."""

    name: str
    content: bytes | str = field(repr=False)
    header: bool | None = None
    decimal: str | None = None
    label: str | None = None
    task: Task | None = None
    left_out: tuple[str, ...] = ()
    axes: tuple[str, ...] | None = None  # no columns at all means principal components


@dataclass(frozen=True)
class Upload:
    request: Request
    sheet: Sheet
    table: Table
    axes: tuple[str, ...]
    plane: Dataset  # a sample of the table along the axes, named after the file

    @property
    def label(self) -> str:
        """The label's column as the file names it, which a download may have marked."""
        name = str(self.table.target.name)
        return next((name + m for m in MARKS.values() if name + m in self.sheet.cells), name)


@dataclass(frozen=True)
class Refused:
    request: Request
    sheet: Sheet | None  # if the cells could be read, other choices may yet make them usable
    reason: str


def read_upload(request: Request, before: Upload | Refused | None = None) -> Upload | Refused:
    """Read a file, repeating no stage whose choices are the same as `before`."""
    sheet = table = None
    if before and before.request.content is request.content:
        if before.request.header == request.header:
            sheet = before.sheet
        if isinstance(before, Upload) and replace(before.request, axes=request.axes) == request:
            table = before.table
    try:
        if sheet is None:
            content = request.content
            file = io.BytesIO(content) if isinstance(content, bytes) else io.StringIO(content)
            sheet = read_sheet(file, request.header)
        if table is None:
            table = interpret(sheet, request.label, request.task, request.decimal, request.left_out)
    except TableError as error:
        return Refused(request, sheet, str(error))
    axes = request.axes
    if axes is None or not set(axes) <= set(table.features):
        axes = telling_columns(table)
    return Upload(request, sheet, table, axes, project(table, request.name, axes))
