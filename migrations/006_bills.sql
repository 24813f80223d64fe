-- The payment provider's daily bills, by its own days, and how each compared with our books.
CREATE TABLE bills (
  id          BIGINT NOT NULL PRIMARY KEY,
  bill_day    CHAR(10) NOT NULL,
  begin_time  BIGINT NOT NULL,
  end_time    BIGINT NOT NULL,
  payments    INT NOT NULL,
  gross       BIGINT NOT NULL,
  refunds     BIGINT NOT NULL,
  fees        BIGINT NOT NULL,
  net         BIGINT NOT NULL,
  differences $JSON NOT NULL,
  settlement  VARCHAR(200) NOT NULL,
  failure     VARCHAR(255) NOT NULL,
  final       BOOLEAN NOT NULL,
  check_time  BIGINT NOT NULL
) $TABLE;

CREATE TABLE bill_lines (
  id        $SERIAL,
  bill_day  CHAR(10) NOT NULL,
  is_refund BOOLEAN NOT NULL,
  number    VARCHAR(64) NOT NULL,
  amount    BIGINT NOT NULL
) $TABLE;
CREATE INDEX bill_lines_by_day ON bill_lines (bill_day);
CREATE INDEX bill_lines_by_number ON bill_lines (number);
