"""Usage: fastavro_decode.py SCHEMA FILE. What `message decode --stream length-prefixed` does, with fastavro."""

import io
import json
import sys
from pathlib import Path

import fastavro

CONFLUENT_HEADER_BYTES = 5


def main(schema_file: Path, messages_file: Path) -> None:
    schema = fastavro.parse_schema(json.loads(schema_file.read_text()))
    to_json = json.JSONEncoder(default=str, separators=(",", ":")).encode
    with messages_file.open("rb") as messages:
        while length := messages.read(4):
            payload = io.BytesIO(messages.read(int.from_bytes(length, "big"))[CONFLUENT_HEADER_BYTES:])
            sys.stdout.write(to_json(fastavro.schemaless_reader(payload, schema, None)) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
