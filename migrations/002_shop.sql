CREATE TABLE shop (
  id           $NUMBERED,
  status       INT NOT NULL,
  paused_until BIGINT NOT NULL,
  settings     $JSON NOT NULL
) $TABLE;

CREATE TABLE dining_tables (
  id   $SERIAL,
  name VARCHAR(16) NOT NULL UNIQUE,
  code VARCHAR(32) NOT NULL UNIQUE
) $TABLE;

CREATE TABLE pictures (
  name        VARCHAR(64) NOT NULL PRIMARY KEY,
  create_time BIGINT NOT NULL,
  content     $BYTES NOT NULL
) $TABLE;

CREATE TABLE employees (
  id               $SERIAL,
  username         VARCHAR(32) NOT NULL UNIQUE,
  name             VARCHAR(32) NOT NULL,
  phone            VARCHAR(20) NOT NULL,
  sex              VARCHAR(1) NOT NULL,
  id_number        VARCHAR(18) NOT NULL,
  role             VARCHAR(8) NOT NULL,
  status           INT NOT NULL,
  password_hash    VARCHAR(255) NOT NULL,
  password_expires BIGINT NOT NULL,
  generation       BIGINT NOT NULL,
  create_time BIGINT NOT NULL,
  update_time BIGINT NOT NULL,
  create_user BIGINT NOT NULL,
  update_user BIGINT NOT NULL
) $TABLE;

-- Diners are numbered without gaps and never deleted, so a page of them is a range of ids.
CREATE TABLE diners (
  id            $NUMBERED,
  openid        VARCHAR(64) UNIQUE,
  phone         VARCHAR(20) UNIQUE,
  phone_tail    VARCHAR(4) GENERATED ALWAYS AS (SUBSTR(phone, -4)) STORED,
  name          VARCHAR(32) NOT NULL,
  password_hash VARCHAR(255) NOT NULL,
  guest         BOOLEAN NOT NULL,
  blocked       BOOLEAN NOT NULL,
  generation    BIGINT NOT NULL,
  create_time   BIGINT NOT NULL
) $TABLE;
CREATE INDEX diners_by_phone ON diners (phone_tail);
CREATE INDEX diners_by_block ON diners (blocked);

CREATE TABLE diner_days (
  business_day CHAR(10) NOT NULL PRIMARY KEY,
  joined       INT NOT NULL
) $KEYED;

CREATE TABLE addresses (
  id            $SERIAL,
  user_id       BIGINT NOT NULL,
  consignee     VARCHAR(50) NOT NULL,
  phone         VARCHAR(20) NOT NULL,
  sex           VARCHAR(1) NOT NULL,
  province_code VARCHAR(12) NOT NULL,
  province_name VARCHAR(32) NOT NULL,
  city_code     VARCHAR(12) NOT NULL,
  city_name     VARCHAR(32) NOT NULL,
  district_code VARCHAR(12) NOT NULL,
  district_name VARCHAR(32) NOT NULL,
  detail        VARCHAR(200) NOT NULL,
  label         VARCHAR(32) NOT NULL,
  latitude      DOUBLE,
  longitude     DOUBLE,
  is_default    INT NOT NULL,
  FOREIGN KEY (user_id) REFERENCES diners (id)
) $TABLE;
CREATE INDEX addresses_by_diner ON addresses (user_id);
