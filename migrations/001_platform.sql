CREATE TABLE properties (
  name  VARCHAR(40) NOT NULL PRIMARY KEY,
  value VARCHAR(255) NOT NULL
) $KEYED;

CREATE TABLE secrets (
  name  VARCHAR(40) NOT NULL PRIMARY KEY,
  value VARCHAR(255) NOT NULL
) $KEYED;

CREATE TABLE counters (
  name  VARCHAR(40) NOT NULL PRIMARY KEY,
  value BIGINT NOT NULL
) $KEYED;

CREATE TABLE revocations (
  kind       VARCHAR(8) NOT NULL,
  sequence   BIGINT NOT NULL,
  subject    VARCHAR(40) NOT NULL,
  generation BIGINT NOT NULL,
  expires    BIGINT NOT NULL,
  PRIMARY KEY (kind, sequence)
) $KEYED;

CREATE TABLE used_tokens (
  token   VARCHAR(64) NOT NULL PRIMARY KEY,
  expires BIGINT NOT NULL
) $KEYED;

CREATE TABLE jobs (
  id         $SERIAL,
  kind       VARCHAR(40) NOT NULL,
  subject    BIGINT NOT NULL,
  run_at     BIGINT NOT NULL,
  attempts   INT NOT NULL,
  last_error VARCHAR(255) NOT NULL
) $TABLE;
CREATE INDEX jobs_by_time ON jobs (run_at);

CREATE TABLE trail (
  id            $SERIAL,
  time          BIGINT NOT NULL,
  employee_id   BIGINT NOT NULL,
  employee_name VARCHAR(32) NOT NULL,
  action        VARCHAR(40) NOT NULL,
  subject       VARCHAR(64) NOT NULL,
  detail        $JSON NOT NULL
) $TABLE;
