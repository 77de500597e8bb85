-- Store format 2. A released migration never changes; add the next one beside it.

-- The subjects whose schemas a topic accepts. A subject need not have versions yet.
CREATE TABLE topics (
  cluster    TEXT NOT NULL,
  tenant     TEXT NOT NULL,
  topic      TEXT NOT NULL,
  group_name TEXT NOT NULL,
  subject    TEXT NOT NULL,
  PRIMARY KEY (cluster, tenant, topic, group_name, subject)
) STRICT, WITHOUT ROWID;
