from semsim.workflows.tables import Request, read_table, resolve


def read(tmp_path, content, name="pairs.csv", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(tmp_path / name, **options)


def cells(table):
    return [row.cells for row in table.rows()]


def text_columns(table, a, b):
    roles = resolve(table, Request("score", [a] if a else [], b))
    return roles.a, roles.b
