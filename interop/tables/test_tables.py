"""Create, insert, migrate and read back, on each database."""

import json
import os
import unittest
from collections.abc import Callable
from itertools import permutations
from pathlib import Path
from typing import Any

from engines import SOCKETS, ClickHouse, Engine, MariaDb, Postgres, Row, output

ENGINES = [Postgres(), MariaDb(), ClickHouse()]
HOSTILE = "it's \\' \"a\" `b`; -- /* $$ ${c} :d {e} \\! é\nDROP TABLE hostile; \\"
UUID = "123e4567-e89b-42d3-a456-426614174000"


def script(engine: Engine, table: str, *versions: str) -> str:
    """With two versions, the migration from the first."""
    paths = []
    for index, text in enumerate(versions):
        extension = "proto" if text.startswith("syntax") else "avsc" if '"record"' in text else "schema.json"
        path = Path(SOCKETS, table, str(index), f"schema.{extension}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        paths.append(str(path))
    since = ["--since", paths[0]] if len(paths) > 1 else []
    flags = ["--dialect", engine.dialect, "--table", table, *since]
    return output([os.environ["INTEROP_BINARY"], "table", paths[-1], *flags], "")


def held(migration: str) -> str:
    return "".join(line[3:] + "\n" for line in migration.split("\n") if line.startswith("-- "))


def field(name: str, kind: Any, **more: Any) -> Row:
    return {"name": name, "type": kind, **more}


def record(*fields: Row, name: str = "R", **more: Any) -> Row:
    return {"type": "record", "name": name, "fields": fields, **more}


def avro(*fields: Row, **more: Any) -> str:
    return json.dumps(record(field("id", "int"), *fields, **more))


def logical(kind: str, name: str, **more: int) -> Row:
    return {"type": kind, "logicalType": name, **more}


def proto(fields: str) -> str:
    return f'syntax = "proto3"; import "google/protobuf/timestamp.proto"; message M {{ int32 id = 1; {fields} }}'


def json_schema(properties: Row, **more: Any) -> str:
    return json.dumps({"type": "object", "properties": {"id": {"type": "integer"}, **properties}, **more})


def on_each(test: Callable[["Tables", Engine], None]) -> Callable[["Tables"], None]:
    def run(self: "Tables") -> None:
        for engine in ENGINES:
            with self.subTest(engine.dialect):
                test(self, engine)

    return run


def setUpModule() -> None:
    for engine in ENGINES:
        print(engine.dialect, engine.run("SELECT version();").strip(), flush=True)


class Tables(unittest.TestCase):
    maxDiff = None

    @on_each
    def test_every_type_holds_its_values(self, engine: Engine) -> None:
        same: dict[str, tuple[Any, Any]] = {
            "flag": ("boolean", True),
            "big": ("long", -(2**63)),
            "single": ("float", 1.5),
            "double": ("double", 0.1),
            "text": ("string", "é😀"),
            "absent": (["null", "string"], None),
            "state": ({"type": "enum", "name": "State", "symbols": ["NEW"]}, "NEW"),
            "price": (logical("bytes", "decimal", precision=9, scale=2), 1234567.89),
            "key": (logical("string", "uuid"), UUID),
            "day": (logical("int", "date"), "1969-07-20"),
            "clock": (logical("int", "time-millis"), "23:59:59.999"),
            "tags": ({"type": "array", "items": ["null", "string"]}, ["a", None]),
            "grid": ({"type": "array", "items": {"type": "array", "items": "int"}}, [[1], [2, 3]]),
            "counts": ({"type": "map", "values": "long"}, {"a": 1}),
            "place": (["null", record(field("city", "string"), name="Place")], {"city": "Oslo"}),
            "places": ({"type": "array", "items": "Place"}, [{"city": "Lima"}]),
            "either": (["int", "string"], "7"),
            "next": (["null", "R"], None),
        }
        at, blob = field("at", logical("long", "timestamp-micros")), field("blob", "bytes")
        engine.run(script(engine, "types", avro(at, blob, *(field(name, kind) for name, (kind, _) in same.items()))))
        row = {name: value for name, (_, value) in same.items()}
        engine.insert("types", {"id": 1, "at": "2040-01-02 03:04:05.123456", "blob": "hi", **row})
        [found] = engine.rows("types")
        self.assertRegex(found["at"], "^2040-01-02.03:04:05.123456")
        self.assertIn(found["blob"], ["hi", "\\x6869"])
        found["either"] = str(found["either"])
        self.assertEqual({name: found[name] for name in row}, row)

    @on_each
    def test_a_migration_keeps_rows_and_admits_new_ones(self, engine: Engine) -> None:
        old = avro(
            field("count", "int", default=1),
            field("name", "string", default="x"),
            field("price", logical("bytes", "decimal", precision=4, scale=2)),
            field("sizes", {"type": "array", "items": "int"}),
            field("place", record(field("zip", "int"), name="Place")),
            field("narrowed", "long"),
            field("gone", "string"),
        )
        new = avro(
            field("count", "long", default=2, doc="How many"),
            field("title", ["null", "string"], aliases=["name"]),
            field("price", logical("bytes", "decimal", precision=8, scale=3)),
            field("sizes", {"type": "array", "items": "long"}),
            field("place", record(field("city", ["null", "string"]), field("zip", "long"), name="Place")),
            field("narrowed", ["null", "int"]),
            field("currency", "string", default="EUR"),
            field("needed", "int"),
            doc="Orders",
        )
        engine.run(script(engine, "orders", old))
        kept = {"id": 1, "count": 3, "price": 12.34, "sizes": [4], "narrowed": 2**40, "gone": "still"}
        engine.insert("orders", {**kept, "name": "first", "place": {"zip": 5}})
        migration = script(engine, "orders", old, new)
        engine.run(migration)
        later = {"id": 2, "price": 12345.678, "sizes": [2**40], "place": {"city": "Oslo", "zip": 2**40}, "needed": 9}
        engine.insert("orders", later)
        first, second = engine.rows("orders")
        self.assertEqual(first.pop("place")["zip"], 5)
        self.assertEqual(first, {**kept, "title": "first", "currency": "EUR", "needed": None})
        self.assertEqual(
            second, {**later, "count": 2, "title": None, "narrowed": None, "gone": None, "currency": "EUR"}
        )
        self.assertEqual(engine.comments("orders")["count"], "How many")

        # The comments are real steps too, for rows that allow them.
        engine.run("DELETE FROM orders WHERE id = 1;")
        engine.run(held(migration))
        engine.run(script(engine, "fresh", new))
        self.assertEqual(engine.comments("orders"), engine.comments("fresh"))
        self.assertEqual(engine.rows("orders")[0]["needed"], 9)

    @on_each
    def test_no_change_of_type_alters_a_value(self, engine: Engine) -> None:
        def decimal(precision: int, scale: int) -> Row:
            return logical("bytes", "decimal", precision=precision, scale=scale)

        extremes: list[tuple[Any, Any]] = [
            ("int", -(2**31)),
            ("long", 2**63 - 1),
            ("float", 0.5),
            ("double", 1e300),
            (decimal(4, 2), 99.99),
            (decimal(13, 3), 9999999999.999),
            (decimal(20, 0), 2**63 + 1),
            ("string", "text"),
            (logical("string", "uuid"), UUID),
        ]
        pairs = {f"c{index}": pair for index, pair in enumerate(permutations(extremes, 2))}
        old, new = (avro(*(field(name, pair[side][0]) for name, pair in pairs.items())) for side in (0, 1))
        row = {"id": 1, **{name: pair[0][1] for name, pair in pairs.items()}}
        engine.run(script(engine, "pairs", old))
        engine.insert("pairs", row)
        engine.run(script(engine, "pairs", old, new))
        self.assertEqual(engine.rows("pairs"), [row])

    @on_each
    def test_records_within_lists_gain_fields(self, engine: Engine) -> None:
        old = proto("message N { int32 a = 1; string b = 2; } repeated N list = 2; map<string, N> keyed = 3;")
        new = old.replace("int32 a = 1;", "bool z = 3; int64 a = 1;")
        engine.run(script(engine, "within", old))
        engine.insert("within", {"id": 1, "list": [{"a": 7, "b": "x"}], "keyed": {"k": {"a": 7, "b": "x"}}})
        engine.run(script(engine, "within", old, new))
        [row] = engine.rows("within")
        self.assertEqual([(item["a"], item["b"]) for item in (row["list"][0], row["keyed"]["k"])], [(7, "x")] * 2)

    @on_each
    def test_a_later_default_leaves_earlier_rows_alone(self, engine: Engine) -> None:
        versions = [avro()]
        versions += [avro(field("a", ["int", "null"]), field("b", "int", default=1))]
        versions += [avro(field("a", ["int", "null"], default=2), field("b", "int", default=2))]
        engine.run(script(engine, "defaults", versions[0]))
        engine.insert("defaults", {"id": 1})
        engine.run(script(engine, "defaults", *versions[:2]))
        engine.run(script(engine, "defaults", *versions[1:]))
        engine.insert("defaults", {"id": 2})
        self.assertEqual(engine.rows("defaults"), [{"id": 1, "a": None, "b": 1}, {"id": 2, "a": 2, "b": 2}])

    @on_each
    def test_values_follow_their_numbers(self, engine: Engine) -> None:
        old = proto("string a = 2; string b = 3; string c = 4; string d = 5; uint32 n = 6;")
        more = (
            "repeated string tags = 7; map<string, int32> counts = 8; google.protobuf.Timestamp at = 9; bool on = 10;"
        )
        new = proto(f"string b = 2; string a = 3; string d = 4; uint64 n = 6; {more} bytes raw = 11; double x = 12;")
        engine.run(script(engine, "numbered", old))
        engine.insert("numbered", {"id": 1, "a": "2", "b": "3", "c": "4", "d": "5", "n": 2**32 - 1})
        engine.run(script(engine, "numbered", old, new))
        engine.insert("numbered", {"id": 2, "n": 2**64 - 1})
        first, second = engine.rows("numbered")
        self.assertIn(first.pop("raw"), ["", "\\x"])
        renamed = {"id": 1, "b": "2", "a": "3", "d": "4", "old1_d": "5", "n": 2**32 - 1}
        self.assertEqual(first, {**renamed, "tags": [], "counts": {}, "at": None, "on": False, "x": 0})
        self.assertEqual((second["n"], second["a"]), (2**64 - 1, ""))

    @on_each
    def test_hostile_text_stays_text(self, engine: Engine) -> None:
        names = [
            HOSTILE[:36],
            "x\nDROP TABLE hostile; --",
            "y\rDROP TABLE hostile;",
            "select",
            "xmin",
            "é" * 150,
            "😀 ",
            "",
        ]
        column = {"type": "string", "description": HOSTILE, "default": HOSTILE + "😀\x1b"}
        inner = {"type": "object", "properties": dict.fromkeys(names, column)}
        old = json_schema({"inner": inner, **dict.fromkeys(names, column)}, description=HOSTILE)
        new = json_schema({"');--": {**column, "maxLength": 200}}, description=HOSTILE + "😀")
        engine.run(script(engine, "hostile", old))
        engine.insert("hostile", {"id": 1})
        migration = script(engine, "hostile", old, new)
        engine.run(migration)
        [row], comments = engine.rows("hostile"), engine.comments("hostile")
        self.assertEqual(list(row.values())[2:], [column["default"]] * (len(names) + 1))
        self.assertEqual(list(comments.values())[2:], [HOSTILE] * (len(names) + 1))
        engine.run(held(migration))
        self.assertEqual(list(engine.comments("hostile")), ["id", "');--"])

    @on_each
    def test_lengths_grow_and_never_shrink(self, engine: Engine) -> None:
        def version(most: int) -> str:
            return json_schema({"code": {"type": "string", "maxLength": most}}, required=["code"])

        engine.run(script(engine, "lengths", version(2)))
        if engine.dialect != "clickhouse":
            self.assertRaisesRegex(AssertionError, "too long", engine.insert, "lengths", {"id": 1, "code": "abc"})
            self.assertRaisesRegex(AssertionError, "null", engine.insert, "lengths", {"id": 1, "code": None})
        engine.run(script(engine, "lengths", version(2), version(3)))
        engine.insert("lengths", {"id": 1, "code": "abc"})
        engine.run(script(engine, "lengths", version(3), version(1)))
        self.assertEqual(engine.rows("lengths"), [{"id": 1, "code": "abc"}])
