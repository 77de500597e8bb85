INSERT INTO "rules" VALUES('default','default','default','shop.Order','mode','READONLY','unknown','2026-12-25T17:15:45.814Z');
CREATE TABLE topics (
  cluster    TEXT NOT NULL,
  tenant     TEXT NOT NULL,
  topic      TEXT NOT NULL,
  group_name TEXT NOT NULL,
  subject    TEXT NOT NULL,
  PRIMARY KEY (cluster, tenant, topic, group_name, subject)
) STRICT, WITHOUT ROWID;
INSERT INTO "topics" VALUES('default','default','orders','default','shop.Order');
PRAGMA user_version = 2;
