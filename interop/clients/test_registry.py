"""The rest of the API, through confluent-kafka's SchemaRegistryClient."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from confluent_kafka.schema_registry import Schema
from confluent_kafka.schema_registry.error import SchemaRegistryError

from support import Case


def record(*fields: object) -> Schema:
    return Schema(json.dumps({"type": "record", "name": "User", "fields": fields}), "AVRO")


NAME = {"name": "name", "type": "string"}
FIRST = record(NAME)
COMPATIBLE = record(NAME, {"name": "age", "type": "int", "default": 0})
BREAKING = record(NAME, {"name": "age", "type": "int"})


class Registry(Case):
    def setUp(self) -> None:
        super().setUp()
        self.first = self.client().register_schema(self.subject, FIRST)

    @contextmanager
    def refused(self, status: int, code: int, text: str = "") -> Iterator[None]:
        with self.assertRaises(SchemaRegistryError) as caught:
            yield
        self.assertEqual((caught.exception.http_status_code, caught.exception.error_code), (status, code))
        self.assertIn(text, caught.exception.error_message)

    def test_versions_and_ids(self) -> None:
        second = self.client().register_schema(self.subject, COMPATIBLE)
        self.assertEqual(self.client().register_schema(self.subject, FIRST), self.first)
        self.assertEqual(self.client().get_versions(self.subject), [1, 2])
        self.assertEqual(self.client().get_latest_version(self.subject).schema_id, second)
        self.assertEqual(self.client().lookup_schema(self.subject, FIRST).version, 1)
        self.assertEqual(self.client().get_schema(second).schema_str, COMPATIBLE.schema_str)
        self.assertIn(self.subject, self.client().get_subjects())

    def test_breaking_registration(self) -> None:
        with self.refused(409, 409, "avro/field-without-default"):
            self.client().register_schema(self.subject, BREAKING)
        self.assertEqual(self.client().get_versions(self.subject), [1])

    def test_invalid_schema(self) -> None:
        with self.refused(422, 42201):
            self.client().register_schema(self.subject, record({"name": "name", "type": "text"}))

    def test_what_is_missing(self) -> None:
        with self.refused(404, 40401):
            self.client().get_latest_version(f"{self.topic}-key")
        with self.refused(404, 40402):
            self.client().get_version(self.subject, 2)
        with self.refused(404, 40403):
            self.client().lookup_schema(self.subject, COMPATIBLE)

    def test_compatibility(self) -> None:
        for test in (self.client().test_compatibility, self.client().test_compatibility_all_versions):
            self.assertIs(test(self.subject, COMPATIBLE), True)
            self.assertIs(test(self.subject, BREAKING), False)

    def test_config(self) -> None:
        self.assertEqual(self.client().get_compatibility(), "BACKWARD")
        self.client().set_compatibility(self.subject, "FORWARD")
        self.assertEqual(self.client().get_compatibility(self.subject), "FORWARD")
        self.assertIs(self.client().test_compatibility(self.subject, BREAKING), True)
        self.client().delete_config(self.subject)
        self.assertIs(self.client().test_compatibility(self.subject, BREAKING), False)

    def test_delete(self) -> None:
        second = self.client().register_schema(self.subject, COMPATIBLE)
        self.assertEqual(self.client().delete_version(self.subject, 2), 2)
        self.assertEqual(self.client().get_versions(self.subject), [1])
        # Messages that were written with it must stay readable.
        self.assertEqual(self.client().get_schema(second).schema_str, COMPATIBLE.schema_str)
        self.assertEqual(self.client().delete_subject(self.subject), [1])
        self.assertNotIn(self.subject, self.client().get_subjects())
        self.assertIn(self.subject, self.client().get_subjects(deleted=True))
        self.client().delete_subject(self.subject, permanent=True)
        self.assertNotIn(self.subject, self.client().get_subjects(deleted=True))

    def test_referenced_schema_cannot_be_deleted(self) -> None:
        order = self.client().register_schema(f"{self.topic}-order", self.order_schema("AVRO", "avsc", "shop.Money"))
        self.assertIn(order, self.client().get_referenced_by(f"{self.topic}-money", 1))
        with self.refused(422, 42206):
            self.client().delete_subject(f"{self.topic}-money")
