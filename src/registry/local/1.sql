-- Store format 1. A released migration never changes; add the next one beside it.

CREATE TABLE subjects (
  id           INTEGER PRIMARY KEY,
  cluster      TEXT NOT NULL,
  tenant       TEXT NOT NULL,
  group_name   TEXT NOT NULL,
  name         TEXT NOT NULL,
  description  TEXT,
  labels       TEXT NOT NULL DEFAULT '{}',
  -- Outlives the versions, so that no number is used twice.
  last_version INTEGER NOT NULL DEFAULT 0,
  created_by   TEXT NOT NULL,
  created_at   TEXT NOT NULL,
  modified_by  TEXT NOT NULL,
  modified_at  TEXT NOT NULL,
  UNIQUE (cluster, tenant, group_name, name)
) STRICT;

-- Never deleted, so that an id names one schema for ever.
CREATE TABLE schemas (
  id              INTEGER PRIMARY KEY AUTOINCREMENT CHECK (id <= 2147483647),
  format          TEXT NOT NULL,
  normalized_hash TEXT NOT NULL,
  canonical_hash  TEXT NOT NULL,
  UNIQUE (normalized_hash, format)
) STRICT;
CREATE INDEX schemas_by_canonical_hash ON schemas (canonical_hash);

-- A draft's row has no hash and no schema, and is its own.
CREATE TABLE contents (
  id           INTEGER PRIMARY KEY,
  format       TEXT NOT NULL,
  content_hash TEXT,
  schema_id    INTEGER REFERENCES schemas,
  own_name     TEXT NOT NULL,
  details      TEXT NOT NULL,
  created_by   TEXT NOT NULL,
  created_at   TEXT NOT NULL,
  bytes        BLOB NOT NULL,
  UNIQUE (content_hash, format)
) STRICT;
CREATE INDEX contents_by_schema ON contents (schema_id);
CREATE INDEX contents_by_own_name ON contents (own_name);

CREATE TABLE versions (
  id             INTEGER PRIMARY KEY,
  subject_id     INTEGER NOT NULL REFERENCES subjects,
  number         INTEGER NOT NULL,
  content_id     INTEGER NOT NULL REFERENCES contents,
  state          TEXT NOT NULL,
  previous_state TEXT,
  -- The event that last gave it content, which orders a subject's versions.
  published      INTEGER NOT NULL,
  -- Versions that were deleted together share this.
  deletion       INTEGER,
  created_by     TEXT NOT NULL,
  created_at     TEXT NOT NULL,
  modified_by    TEXT NOT NULL,
  modified_at    TEXT NOT NULL,
  UNIQUE (subject_id, number)
) STRICT;
CREATE INDEX versions_in_order ON versions (subject_id, published);
CREATE INDEX versions_by_content ON versions (content_id, subject_id);
CREATE INDEX drafts ON versions (subject_id) WHERE state = 'draft';

CREATE TABLE version_references (
  version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  name       TEXT NOT NULL,
  target_id  INTEGER NOT NULL REFERENCES versions DEFERRABLE INITIALLY DEFERRED,
  PRIMARY KEY (version_id, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX references_by_target ON version_references (target_id);

-- In these two, the parts of a place that do not apply are empty: all four for the whole store.
CREATE TABLE rules (
  cluster     TEXT NOT NULL,
  tenant      TEXT NOT NULL,
  group_name  TEXT NOT NULL,
  subject     TEXT NOT NULL,
  rule        TEXT NOT NULL,
  value       TEXT NOT NULL,
  modified_by TEXT NOT NULL,
  modified_at TEXT NOT NULL,
  PRIMARY KEY (cluster, tenant, group_name, subject, rule)
) STRICT, WITHOUT ROWID;

CREATE TABLE events (
  id         INTEGER PRIMARY KEY,
  time       TEXT NOT NULL,
  actor      TEXT NOT NULL,
  action     TEXT NOT NULL,
  cluster    TEXT NOT NULL,
  tenant     TEXT NOT NULL,
  group_name TEXT NOT NULL,
  subject    TEXT NOT NULL,
  version    TEXT,
  detail     TEXT
) STRICT;
CREATE INDEX events_by_place ON events (cluster, tenant, group_name, subject);
