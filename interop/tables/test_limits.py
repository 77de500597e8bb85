"""`table` warns exactly where a database refuses the table or a valid row."""

import json
import os
import unittest
from pathlib import Path
from typing import Any

from engines import SOCKETS, Engine, Row, output
from test_tables import ENGINES, json_schema

POSTGRES, MARIADB, CLICKHOUSE = ENGINES


def table(engine: Engine, name: str, schema: str) -> Row:
    path = Path(SOCKETS, f"{name}.schema.json")
    path.write_text(schema)
    flags = ["--dialect", engine.dialect, "--table", name, "--output", "json"]
    return dict(json.loads(output([os.environ["INTEROP_BINARY"], "table", str(path), *flags], ""))["results"][0])


def takes(engine: Engine, result: Row, row: Row) -> bool:
    try:
        engine.run(f"DROP TABLE IF EXISTS {result['table']};")
        engine.run(result["text"])
        engine.insert(result["table"], row)
    except AssertionError:
        return False
    return True


class Limits(unittest.TestCase):
    def test_a_warning_starts_with_the_column_that_is_refused(self) -> None:
        cases: list[tuple[Engine, Row, Any, int]] = [
            (MARIADB, {"type": "string"}, "a" * 40, 196),
            (MARIADB, {"type": "string", "maxLength": 63}, "a", 32),
            (MARIADB, {"type": "string", "maxLength": 1024}, "a", 15),
            (MARIADB, {"type": "string", "format": "uuid"}, "a", 55),
            (MARIADB, {"type": "integer"}, 1, 997),
            (MARIADB, {"type": "boolean"}, True, 1017),
            (MARIADB, {"type": "boolean", "description": "a" * 200}, True, 294),
            (POSTGRES, {"type": "boolean"}, True, 1600),
            (POSTGRES, {"type": "string"}, "abcdefghijklmnopqrstuvw", 339),
            (POSTGRES, {"type": "integer"}, 1, 1017),
        ]
        for engine, kind, value, most in cases:
            for count in (most, most + 1):
                with self.subTest(engine.dialect, kind=kind, count=count):
                    names = [f"c{number}" for number in range(count)]
                    required = names if engine is POSTGRES else []
                    schema = {"type": "object", "properties": dict.fromkeys(names, kind), "required": required}
                    result = table(engine, "wide", json.dumps(schema))
                    self.assertEqual(takes(engine, result, dict.fromkeys(names, value)), count == most)
                    self.assertEqual(not result["warnings"], count == most)

    def test_reserved_names_make_a_table(self) -> None:
        names = ["ctid", "xmin", "db_row_id", "DB_TRX_ID", "DB_ROLL_PTR", "FTS_DOC_ID"]
        names += ["_row_exists", "_block_number", "_block_offset", "_part"]
        for engine in ENGINES:
            with self.subTest(engine.dialect):
                result = table(engine, "reserved", json_schema({name: {"type": "string"} for name in names}))
                self.assertTrue(takes(engine, result, {"id": 1}))

    def test_dates_and_timestamps_hold_early_and_late_years(self) -> None:
        schema = json_schema({name: {"type": "string", "format": name} for name in ("date", "date-time")})
        days = ["0001-01-01", "1965-03-04", "9999-12-31"]
        for engine in ENGINES:
            with self.subTest(engine.dialect):
                engine.run(table(engine, "years", schema)["text"])
                for number, day in enumerate(days):
                    engine.insert("years", {"id": number, "date": day, "date-time": f"{day} 12:00:00"})
                found = [(row["date"], row["date-time"][:10]) for row in engine.rows("years")]
                self.assertEqual(found, [(day, day) for day in days])
