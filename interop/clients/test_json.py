"""JSON Schema messages, exchanged with confluent-kafka."""

from confluent_kafka.schema_registry import Schema
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.serialization import SerializationError

from support import LATEST, LOOKUP, Case, decode, encode, schemactl

ORDER = {"id": 2**64 - 1, "note": "für 世界 🎁", "total": {"cents": -(2**63), "currency": "EUR"}}


class Confluent(Case):
    def schema(self) -> Schema:
        return self.order_schema("JSON", "json", "money.json")

    def exchange(self, schema: Schema | None, conf: dict[str, bool]) -> None:
        serializer = JSONSerializer(schema, self.client(), conf=conf)
        theirs = serializer(ORDER, self.context)
        assert theirs is not None
        self.assertEqual(decode(theirs), ORDER)
        ours = encode(ORDER, "--topic", self.topic)
        self.assertEqual(JSONDeserializer(None, schema_registry_client=self.client())(ours, self.context), ORDER)
        self.assertEqual(ours[:5], theirs[:5])

        # Only the referenced schema forbids this, so both sides must have fetched it.
        invalid = ORDER | {"total": {"cents": 1, "currency": "GBP"}}
        with self.assertRaisesRegex(SerializationError, "GBP"):
            serializer(invalid, self.context)
        with self.assertRaisesRegex(AssertionError, "exited with 1.*currency"):
            encode(invalid, "--topic", self.topic)

    def test_auto_register(self) -> None:
        self.exchange(self.schema(), {})

    def test_lookup(self) -> None:
        self.client().register_schema(self.subject, self.schema())
        self.exchange(self.schema(), LOOKUP)

    def test_latest_version_of_a_pushed_schema(self) -> None:
        schemactl("push", "order.json", "--topic", self.topic)
        self.exchange(None, LATEST)
