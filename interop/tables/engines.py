"""The databases, each behind its own command-line client or library."""

import importlib
import json
import os
import subprocess
from abc import ABC, abstractmethod
from typing import Any

SOCKETS = os.environ["INTEROP_SOCKETS"]
Row = dict[str, Any]


def output(command: list[str], script: str) -> str:
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=60)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} failed: {done.stderr}\n{script}")
    return done.stdout


class Engine(ABC):
    dialect: str

    @abstractmethod
    def run(self, script: str) -> str: ...

    @abstractmethod
    def insert(self, table: str, row: Row) -> None: ...

    @abstractmethod
    def rows(self, table: str) -> list[Row]:
        """In the order of the column `id`."""

    @abstractmethod
    def comments(self, table: str) -> dict[str, str]:
        """Of every column, in order."""


class Postgres(Engine):
    dialect = "postgres"

    def run(self, script: str) -> str:
        return output(["psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-h", SOCKETS, "-U", "test", "postgres"], script)

    def insert(self, table: str, row: Row) -> None:
        names = ", ".join('"' + name.replace('"', '""') + '"' for name in row)
        record = f"json_populate_record(NULL::{table}, $row${json.dumps(row)}$row$)"
        self.run(f"INSERT INTO {table} ({names}) SELECT {names} FROM {record};")

    def rows(self, table: str) -> list[Row]:
        return list(json.loads(self.run(f"SET TIME ZONE 'UTC'; SELECT json_agg(t ORDER BY id) FROM {table} t;")))

    def comments(self, table: str) -> dict[str, str]:
        pairs = "json_object_agg(attname, coalesce(col_description(attrelid, attnum), '') ORDER BY attnum)"
        where = f"attrelid = '{table}'::regclass AND attnum > 0 AND NOT attisdropped"
        return dict(json.loads(self.run(f"SELECT {pairs} FROM pg_attribute WHERE {where};")))


class MariaDb(Engine):
    dialect = "mysql"

    def run(self, script: str) -> str:
        client = ["mariadb", "--no-defaults", f"--socket={SOCKETS}/mariadb.sock", "--default-character-set=utf8mb4"]
        return output([*client, "--raw", "--skip-column-names"], "CREATE DATABASE IF NOT EXISTS t; USE t;\n" + script)

    @staticmethod
    def quote(name: str) -> str:
        return "`" + name.replace("`", "``") + "`"

    def literal(self, value: Any) -> str:
        if isinstance(value, list | dict):
            value = json.dumps(value)
        return f"_utf8mb4 x'{value.encode().hex()}'" if isinstance(value, str) else json.dumps(value)

    def insert(self, table: str, row: Row) -> None:
        names, values = ", ".join(map(self.quote, row)), ", ".join(map(self.literal, row.values()))
        self.run(f"INSERT INTO {table} ({names}) VALUES ({values});")

    def rows(self, table: str) -> list[Row]:
        # One binary value would make the whole object binary.
        blobs = self.run(f"SHOW COLUMNS FROM {table} WHERE Type = 'longblob';").splitlines()
        values = {name: self.quote(name) for name in self.comments(table)}
        values |= {name: f"CONVERT({values[name]} USING utf8mb4)" for name, *_ in map(str.split, blobs)}
        pairs = ", ".join(f"{self.literal(name)}, {value}" for name, value in values.items())
        lines = self.run(f"SELECT JSON_OBJECT({pairs}) FROM {table} ORDER BY id;")
        return [json.loads(line) for line in lines.split("\n") if line]

    def comments(self, table: str) -> dict[str, str]:
        where = f"table_schema = 't' AND table_name = '{table}' ORDER BY ordinal_position"
        lines = self.run(
            f"SELECT JSON_ARRAY(column_name, column_comment) FROM information_schema.columns WHERE {where};"
        )
        return dict(json.loads(line) for line in lines.splitlines())


class ClickHouse(Engine):
    dialect = "clickhouse"

    def __init__(self) -> None:
        self.session = importlib.import_module("chdb.session").Session(f"{SOCKETS}/clickhouse")

    def run(self, script: str) -> str:
        is_empty = all(line.startswith("--") for line in script.splitlines())
        return "" if is_empty else str(self.session.query(script, "JSONEachRow"))

    def insert(self, table: str, row: Row) -> None:
        self.run(
            f"INSERT INTO {table} SETTINGS input_format_skip_unknown_fields=0 FORMAT JSONEachRow {json.dumps(row)}"
        )

    def rows(self, table: str) -> list[Row]:
        lines = self.run(f"SELECT * FROM {table} ORDER BY id SETTINGS output_format_json_quote_64bit_integers = 0")
        return [json.loads(line) for line in lines.split("\n") if line]

    def comments(self, table: str) -> dict[str, str]:
        lines = self.run(f"SELECT name, comment FROM system.columns WHERE table = '{table}' ORDER BY position")
        return {column["name"]: column["comment"] for column in map(json.loads, lines.splitlines())}
