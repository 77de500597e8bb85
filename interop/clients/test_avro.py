"""Avro messages, exchanged with confluent-kafka and fastavro."""

import io
import json
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

import fastavro
from confluent_kafka.schema_registry import Schema
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from fastavro.schema import fingerprint, to_parsing_canonical_form

from support import LATEST, LOOKUP, SCHEMAS, Case, decode, encode, schemactl

# The numbers are beyond a double's precision, and the times before the epoch, where rounding goes wrong.
TEXT = {
    "id": "123e4567-e89b-12d3-a456-426614174000",
    "serials": [-(2**63), 2**53 + 1, 2**63 - 1],
    "total": {"amount": "-1234567890123456789012.05", "currency": "JPY"},
    "placed": "1969-12-31T23:59:58.123456Z",
    "due": "1968-02-29",
    "notes": {"gift": "für 世界 🎁", "door": None},
}
NATIVE = TEXT | {
    "id": UUID("123e4567-e89b-12d3-a456-426614174000"),
    "total": {"amount": Decimal("-1234567890123456789012.05"), "currency": "JPY"},
    "placed": datetime(1969, 12, 31, 23, 59, 58, 123456, UTC),
    "due": date(1968, 2, 29),
}


class Confluent(Case):
    def schema(self) -> Schema:
        return self.order_schema("AVRO", "avsc", "shop.Money")

    def exchange(self, schema: Schema | None, conf: dict[str, bool]) -> None:
        theirs = AvroSerializer(self.client(), schema, conf=conf)(NATIVE, self.context)
        assert theirs is not None
        self.assertEqual(decode(theirs), TEXT)
        ours = encode(TEXT, "--topic", self.topic)
        self.assertEqual(AvroDeserializer(self.client())(ours, self.context), NATIVE)
        self.assertEqual(ours[:5], theirs[:5])

    def test_auto_register(self) -> None:
        self.exchange(self.schema(), {})

    def test_lookup(self) -> None:
        self.client().register_schema(self.subject, self.schema())
        self.exchange(self.schema(), LOOKUP)

    def test_latest_version_of_a_pushed_schema(self) -> None:
        schemactl("push", "order.avsc", "--topic", self.topic)
        self.exchange(None, LATEST)

    def test_our_auto_register(self) -> None:
        ours = encode(TEXT, "--schema", "order.avsc", "--topic", self.topic, "--auto-register")
        self.assertEqual(AvroDeserializer(self.client())(ours, self.context), NATIVE)

    def test_bytes_alone(self) -> None:
        theirs = AvroSerializer(self.client(), Schema('{"type": "bytes"}', "AVRO"))(b"\x00hi", self.context)
        assert theirs is not None
        self.assertEqual(decode(theirs), "\x00hi")
        self.assertEqual(encode("\x00hi", "--topic", self.topic), theirs)


def inlined() -> Any:
    order = json.loads((SCHEMAS / "order.avsc").read_text())
    order["fields"][2]["type"] = json.loads((SCHEMAS / "money.avsc").read_text())
    return order


class Fastavro(Case):
    def test_our_container(self) -> None:
        self.client().register_schema(self.subject, Schema(json.dumps(inlined()), "AVRO"))
        ours = encode(TEXT, "--schema", f"registry:{self.subject}", "--framing", "container")
        self.assertEqual(list(fastavro.reader(io.BytesIO(ours))), [NATIVE])

    def test_our_container_holds_referenced_types(self) -> None:
        ours = encode(TEXT, "--schema", "order.avsc", "--framing", "container")
        self.assertEqual(list(fastavro.reader(io.BytesIO(ours))), [NATIVE])

    def test_their_container(self) -> None:
        for codec in ("null", "deflate"):
            with self.subTest(codec):
                theirs = io.BytesIO()
                fastavro.writer(theirs, inlined(), [NATIVE], codec=codec)
                self.assertEqual(decode(theirs.getvalue()), TEXT)

    def test_single_object(self) -> None:
        # fastavro has no such framing, but it has both parts of it.
        header = b"\xc3\x01" + bytes.fromhex(fingerprint(to_parsing_canonical_form(inlined()), "CRC-64-AVRO"))
        payload = io.BytesIO()
        fastavro.schemaless_writer(payload, inlined(), NATIVE)
        self.assertEqual(decode(header + payload.getvalue(), "--schema", "order.avsc"), TEXT)
        ours = encode(TEXT, "--schema", "order.avsc", "--framing", "single-object")
        self.assertEqual(ours[:10], header)
        self.assertEqual(fastavro.schemaless_reader(io.BytesIO(ours[10:]), inlined(), None), NATIVE)
