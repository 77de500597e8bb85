"""The binary and the server that `run` names."""

import json
import os
import subprocess
import unittest
from pathlib import Path
from typing import Any

from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient
from confluent_kafka.serialization import MessageField, SerializationContext

SCHEMAS = Path(__file__).resolve().parent / "schemas"
URL = os.environ["INTEROP_URL"]
LOOKUP = {"auto.register.schemas": False}
LATEST = {"auto.register.schemas": False, "use.latest.version": True}


def schemactl(*args: str, stdin: bytes = b"") -> bytes:
    command = [os.environ["INTEROP_BINARY"], *args, "--registry", URL]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=SCHEMAS, timeout=60)
    if done.returncode:
        raise AssertionError(f"{command} exited with {done.returncode}: {(done.stdout + done.stderr)!r}")
    return done.stdout


def encode(value: object, *args: str) -> bytes:
    return schemactl("message", "encode", *args, stdin=json.dumps(value).encode())


def decode(message: bytes, *args: str) -> Any:
    return json.loads(schemactl("message", "decode", *args, stdin=message))


class Case(unittest.TestCase):
    """Gives each test a topic of its own, since all share one server."""

    maxDiff = None

    def setUp(self) -> None:
        self.topic = self.id()
        self.subject = f"{self.topic}-value"
        self.context = SerializationContext(self.topic, MessageField.VALUE)

    def client(self) -> SchemaRegistryClient:
        """A new one each time, so that answers come from the server and not from a client's cache."""
        client = SchemaRegistryClient({"url": URL, "max.retries": 0})
        self.addCleanup(client.close)
        return client

    def order_schema(self, kind: str, extension: str, reference: str) -> Schema:
        """Registers the money schema, and returns the order schema that refers to it."""
        subject = f"{self.topic}-money"
        self.client().register_schema(subject, Schema((SCHEMAS / f"money.{extension}").read_text(), kind))
        return Schema((SCHEMAS / f"order.{extension}").read_text(), kind, [SchemaReference(reference, subject, 1)])
