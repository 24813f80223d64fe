CREATE TABLE sales (
  id             $SERIAL,
  dish_id        BIGINT,
  setmeal_id     BIGINT,
  name           VARCHAR(32) NOT NULL,
  image          VARCHAR(255) NOT NULL,
  original_price BIGINT NOT NULL,
  price          BIGINT NOT NULL,
  stock          INT NOT NULL,
  reserved       INT NOT NULL,
  sold           INT NOT NULL,
  begin_time     BIGINT NOT NULL,
  end_time       BIGINT NOT NULL,
  stopped        BOOLEAN NOT NULL,
  captcha        BOOLEAN NOT NULL,
  prepaid        BOOLEAN NOT NULL,
  create_time BIGINT NOT NULL,
  update_time BIGINT NOT NULL,
  create_user BIGINT NOT NULL,
  update_user BIGINT NOT NULL,
  CHECK (sold >= 0 AND sold <= reserved AND reserved <= stock)
) $TABLE;

CREATE TABLE sale_wins (
  sale_id  BIGINT NOT NULL,
  user_id  BIGINT NOT NULL,
  order_id BIGINT NOT NULL,
  released BOOLEAN NOT NULL,
  PRIMARY KEY (sale_id, user_id)
) $KEYED;

CREATE TABLE sale_losses (
  sale_id   BIGINT NOT NULL,
  user_id   BIGINT NOT NULL,
  code      VARCHAR(40) NOT NULL,
  reason_zh VARCHAR(255) NOT NULL,
  reason_en VARCHAR(255) NOT NULL,
  PRIMARY KEY (sale_id, user_id)
) $KEYED;
