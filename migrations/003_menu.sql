CREATE TABLE categories (
  id          $SERIAL,
  type        INT NOT NULL,
  name        VARCHAR(32) NOT NULL UNIQUE,
  sort        INT NOT NULL,
  status      INT NOT NULL,
  create_time BIGINT NOT NULL,
  update_time BIGINT NOT NULL,
  create_user BIGINT NOT NULL,
  update_user BIGINT NOT NULL
) $TABLE;

-- Dishes and set meals take their ids from one counter, so they never share one.
CREATE TABLE dishes (
  id            $NUMBERED,
  category_id   BIGINT NOT NULL,
  name          VARCHAR(32) NOT NULL UNIQUE,
  price         BIGINT NOT NULL CHECK (price >= 0),
  image         VARCHAR(255) NOT NULL,
  description   VARCHAR(255) NOT NULL,
  status        INT NOT NULL,
  sold_out      BOOLEAN NOT NULL,
  daily_stock   INT,
  option_groups $JSON NOT NULL,
  create_time BIGINT NOT NULL,
  update_time BIGINT NOT NULL,
  create_user BIGINT NOT NULL,
  update_user BIGINT NOT NULL,
  FOREIGN KEY (category_id) REFERENCES categories (id)
) $TABLE;
CREATE INDEX dishes_by_category ON dishes (category_id);

CREATE TABLE setmeals (
  id          $NUMBERED,
  category_id BIGINT NOT NULL,
  name        VARCHAR(32) NOT NULL UNIQUE,
  price       BIGINT NOT NULL CHECK (price >= 0),
  image       VARCHAR(255) NOT NULL,
  description VARCHAR(255) NOT NULL,
  status      INT NOT NULL,
  create_time BIGINT NOT NULL,
  update_time BIGINT NOT NULL,
  create_user BIGINT NOT NULL,
  update_user BIGINT NOT NULL,
  FOREIGN KEY (category_id) REFERENCES categories (id)
) $TABLE;
CREATE INDEX setmeals_by_category ON setmeals (category_id);

CREATE TABLE setmeal_dishes (
  id         $SERIAL,
  setmeal_id BIGINT NOT NULL,
  dish_id    BIGINT NOT NULL,
  copies     INT NOT NULL,
  UNIQUE (setmeal_id, dish_id),
  FOREIGN KEY (setmeal_id) REFERENCES setmeals (id) ON DELETE CASCADE,
  FOREIGN KEY (dish_id) REFERENCES dishes (id)
) $TABLE;
CREATE INDEX setmeal_dishes_by_dish ON setmeal_dishes (dish_id);

-- What is limited on a day (a dish's portions, a time slot), how much is used, and by whom.
CREATE TABLE stock_usage (
  business_day CHAR(10) NOT NULL,
  resource     VARCHAR(32) NOT NULL,
  used         INT NOT NULL CHECK (used >= 0),
  PRIMARY KEY (business_day, resource)
) $KEYED;

CREATE TABLE stock_holds (
  holder       VARCHAR(32) NOT NULL,
  business_day CHAR(10) NOT NULL,
  resource     VARCHAR(32) NOT NULL,
  units        INT NOT NULL,
  PRIMARY KEY (holder, business_day, resource)
) $KEYED;
