CREATE TABLE carts (
  user_id BIGINT NOT NULL PRIMARY KEY,
  content $JSON NOT NULL
) $TABLE;

CREATE TABLE orders (
  id                      $NUMBERED,
  number                  VARCHAR(32) NOT NULL UNIQUE,
  status                  TINYINT NOT NULL,
  mode                    VARCHAR(8) NOT NULL,
  channel                 VARCHAR(8) NOT NULL,
  business_day            CHAR(10) NOT NULL,
  pickup_number           INT NOT NULL,
  user_id                 BIGINT NOT NULL,
  sale_id                 BIGINT NOT NULL DEFAULT 0,
  amount                  BIGINT NOT NULL,
  pack_amount             BIGINT NOT NULL,
  delivery_fee            BIGINT NOT NULL DEFAULT 0,
  refunded_amount         BIGINT NOT NULL DEFAULT 0,
  pay_method              TINYINT NOT NULL,
  pay_status              TINYINT NOT NULL DEFAULT 0,
  prepaid_only            BOOLEAN NOT NULL DEFAULT FALSE,
  address_book_id         BIGINT NOT NULL DEFAULT 0,
  consignee               VARCHAR(50) NOT NULL DEFAULT '',
  phone                   VARCHAR(20) NOT NULL DEFAULT '',
  phone_tail              VARCHAR(4) GENERATED ALWAYS AS (SUBSTR(phone, -4)) STORED,
  address                 VARCHAR(300) NOT NULL DEFAULT '',
  distance                INT NOT NULL DEFAULT 0,
  needs_review            BOOLEAN NOT NULL DEFAULT FALSE,
  table_name              VARCHAR(16) NOT NULL DEFAULT '',
  remark                  VARCHAR(200) NOT NULL DEFAULT '',
  tableware_number        INT NOT NULL DEFAULT 0,
  tableware_status        TINYINT NOT NULL DEFAULT 0,
  delivery_status         TINYINT NOT NULL,
  slot                    BIGINT NOT NULL DEFAULT 0,
  estimated_delivery_time BIGINT NOT NULL,
  order_time              BIGINT NOT NULL,
  pay_deadline            BIGINT NOT NULL,
  checkout_time           BIGINT NOT NULL DEFAULT 0,
  dispatch_time           BIGINT NOT NULL DEFAULT 0,
  delivery_time           BIGINT NOT NULL DEFAULT 0,
  cancel_time             BIGINT NOT NULL DEFAULT 0,
  cancel_reason           VARCHAR(200) NOT NULL DEFAULT '',
  rejection_reason        VARCHAR(200) NOT NULL DEFAULT '',
  reminders               INT NOT NULL DEFAULT 0,
  remind_time             BIGINT NOT NULL DEFAULT 0,
  CHECK (refunded_amount BETWEEN 0 AND amount)
) $TABLE;
CREATE INDEX orders_by_status ON orders (status, order_time, id, mode, channel);
CREATE INDEX orders_by_time ON orders (order_time, id, mode, channel);
CREATE INDEX orders_by_diner ON orders (user_id, pay_status, status);
CREATE INDEX orders_by_phone ON orders (phone_tail, phone);

CREATE TABLE order_lines (
  order_id          BIGINT NOT NULL,
  line_number       INT NOT NULL,
  dish_id           BIGINT,
  setmeal_id        BIGINT,
  name              VARCHAR(32) NOT NULL,
  image             VARCHAR(255) NOT NULL,
  choice            VARCHAR(2000),
  option_ids        VARCHAR(1200) NOT NULL,
  unit_price        BIGINT NOT NULL,
  quantity          INT NOT NULL,
  refunded_quantity INT NOT NULL,
  PRIMARY KEY (order_id, line_number)
) $KEYED;

CREATE TABLE order_events (
  id         $SERIAL,
  order_id   BIGINT NOT NULL,
  time       BIGINT NOT NULL,
  action     VARCHAR(20) NOT NULL,
  status     TINYINT NOT NULL,
  actor_kind VARCHAR(8) NOT NULL,
  actor_id   BIGINT NOT NULL,
  actor_name VARCHAR(32) NOT NULL,
  note       VARCHAR(255) NOT NULL
) $TABLE;
CREATE INDEX order_events_by_order ON order_events (order_id);
CREATE INDEX order_events_by_time ON order_events (time);

-- Idempotency keys, each prefixed with its caller.
CREATE TABLE order_requests (
  request_key VARCHAR(160) NOT NULL PRIMARY KEY,
  fingerprint VARCHAR(64) NOT NULL,
  order_id    BIGINT NOT NULL,
  create_time BIGINT NOT NULL
) $KEYED;

-- Totals that change in the transaction of each order, so reports never scan orders.
CREATE TABLE order_days (
  business_day CHAR(10) NOT NULL PRIMARY KEY,
  placed       INT NOT NULL,
  unpaid       INT NOT NULL,
  waiting      INT NOT NULL,
  accepted     INT NOT NULL,
  dispatched   INT NOT NULL,
  completed    INT NOT NULL,
  cancelled    INT NOT NULL,
  turnover     BIGINT NOT NULL
) $KEYED;

-- A period is a business day, or the start of one: 2027-01-1 is the 10th to the 19th, and 2027-01 the month.
CREATE TABLE item_totals (
  period   VARCHAR(10) NOT NULL,
  name     VARCHAR(32) NOT NULL,
  quantity INT NOT NULL,
  PRIMARY KEY (period, name)
) $KEYED;

-- The orders placed in each span of 24 hours, from which a search counts them and finds any page.
CREATE TABLE order_spans (
  status   TINYINT NOT NULL,
  span     BIGINT NOT NULL,
  mode     VARCHAR(8) NOT NULL,
  channel  VARCHAR(8) NOT NULL,
  quantity INT NOT NULL,
  PRIMARY KEY (status, span, mode, channel)
) $KEYED;

CREATE TABLE payments (
  id            $SERIAL,
  number        VARCHAR(32) NOT NULL UNIQUE,
  order_id      BIGINT NOT NULL,
  method        VARCHAR(8) NOT NULL,
  state         VARCHAR(8) NOT NULL,
  amount        BIGINT NOT NULL CHECK (amount > 0),
  surplus       BOOLEAN NOT NULL,
  reference     VARCHAR(64) NOT NULL,
  employee_id   BIGINT NOT NULL,
  employee_name VARCHAR(32) NOT NULL,
  create_time   BIGINT NOT NULL,
  paid_time     BIGINT NOT NULL,
  refund_time   BIGINT NOT NULL,
  FOREIGN KEY (order_id) REFERENCES orders (id)
) $TABLE;
CREATE INDEX payments_by_order ON payments (order_id, paid_time);
CREATE INDEX payments_by_time ON payments (paid_time);

CREATE TABLE refunds (
  id            $SERIAL,
  number        VARCHAR(32) NOT NULL UNIQUE,
  order_id      BIGINT NOT NULL,
  payment_id    BIGINT NOT NULL,
  state         VARCHAR(8) NOT NULL,
  amount        BIGINT NOT NULL CHECK (amount > 0),
  reason        VARCHAR(200) NOT NULL,
  failure       VARCHAR(255) NOT NULL,
  employee_id   BIGINT NOT NULL,
  employee_name VARCHAR(32) NOT NULL,
  create_time   BIGINT NOT NULL,
  done_time     BIGINT NOT NULL,
  accept_time   BIGINT NOT NULL,
  void          BOOLEAN NOT NULL,
  FOREIGN KEY (payment_id) REFERENCES payments (id)
) $TABLE;
CREATE INDEX refunds_by_order ON refunds (order_id);
CREATE INDEX refunds_by_time ON refunds (create_time);
CREATE INDEX refunds_by_state ON refunds (state);
CREATE INDEX refunds_by_acceptance ON refunds (accept_time);
