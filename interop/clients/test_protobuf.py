"""Protobuf messages, exchanged with confluent-kafka, which sends and fetches schemas as serialized descriptors."""

import importlib
import subprocess
import sys
import tempfile
from typing import Any

from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
from google.protobuf.json_format import ParseDict

from support import LATEST, LOOKUP, SCHEMAS, Case, decode, encode, schemactl


def generate() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", f"--python_out={folder}"]
        subprocess.run([*protoc, "money.proto", "order.proto"], cwd=SCHEMAS, check=True)
        sys.path.append(folder)
        return importlib.import_module("order_pb2")


shop = generate()
ORDER = {
    "id": str(2**64 - 1),
    "total": {"cents": str(-(2**63)), "currency": "円"},
    "placed": "1969-12-31T23:59:58.123456789Z",
    "counts": {"pens": str(2**53 + 1)},
    "token": "AP/+",
}
LINE = {"serials": ["-1", str(2**63 - 1)]}
REFUND = {"reason": {"text": "late"}, "lines": [LINE, {}]}


class Confluent(Case):
    def exchange(self, kind: Any, value: dict[str, Any], conf: dict[str, bool]) -> None:
        message = ParseDict(value, kind())
        theirs = ProtobufSerializer(kind, self.client(), conf)(message, self.context)
        assert theirs is not None
        self.assertEqual(decode(theirs), value)
        ours = encode(value, "--topic", self.topic, "--message", kind.DESCRIPTOR.full_name)
        # Given a client, the deserializer also fetches the writer's schema and follows the indexes.
        self.assertEqual(ProtobufDeserializer(kind, {}, self.client())(ours, self.context), message)
        self.assertEqual(ours, theirs)

    def test_auto_register(self) -> None:
        self.exchange(shop.Order, ORDER, {})

    def test_second_message(self) -> None:
        self.exchange(shop.Refund, REFUND, {})

    def test_nested_message(self) -> None:
        self.exchange(shop.Refund.Line, LINE, {})

    def test_nested_message_after_a_map(self) -> None:
        self.exchange(shop.Parcel.Sender, {"sender": "a"}, {})
        self.exchange(shop.Parcel.Recipient, {"recipient": "b"}, {})

    def test_our_nested_message_after_a_map_in_a_pushed_schema(self) -> None:
        schemactl("push", "order.proto", "--topic", self.topic)
        ours = encode({"sender": "a"}, "--topic", self.topic, "--message", "Sender")
        read = ProtobufDeserializer(shop.Parcel.Sender, {}, self.client())(ours, self.context)
        self.assertEqual(read, shop.Parcel.Sender(sender="a"))

    def test_empty_message(self) -> None:
        self.exchange(shop.Order, {}, {})

    def test_lookup(self) -> None:
        ProtobufSerializer(shop.Order, self.client())(shop.Order(), self.context)
        self.exchange(shop.Order, ORDER, LOOKUP)

    def test_latest_version_of_a_pushed_schema(self) -> None:
        schemactl("push", "order.proto", "--topic", self.topic)
        self.exchange(shop.Refund, REFUND, LATEST)

    def test_lookup_of_a_pushed_schema(self) -> None:
        schemactl("push", "order.proto", "--topic", self.topic)
        self.exchange(shop.Order, ORDER, LOOKUP)

    def test_auto_register_adds_no_version_to_a_pushed_schema(self) -> None:
        schemactl("push", "order.proto", "--topic", self.topic)
        self.exchange(shop.Order, ORDER, {})
        self.assertEqual(self.client().get_versions(self.subject), [1])
