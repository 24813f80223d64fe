-- A close is never changed. Closing a day again adds its next revision.
CREATE TABLE day_closes (
  id            $SERIAL,
  business_day  CHAR(10) NOT NULL,
  revision      INT NOT NULL,
  begin_time    BIGINT NOT NULL,
  end_time      BIGINT NOT NULL,
  net           BIGINT NOT NULL,
  turnover      BIGINT NOT NULL,
  opening_float BIGINT NOT NULL,
  cash_expected BIGINT NOT NULL,
  cash_counted  BIGINT NOT NULL,
  cash_over     BIGINT NOT NULL,
  note          VARCHAR(200) NOT NULL,
  employee_id   BIGINT NOT NULL,
  employee_name VARCHAR(32) NOT NULL,
  close_time    BIGINT NOT NULL,
  figures       $JSON NOT NULL,
  UNIQUE (business_day, revision)
) $TABLE;

CREATE INDEX orders_by_day ON orders (business_day, status, pay_status);
