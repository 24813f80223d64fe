CREATE TABLE printers (
  id            $SERIAL,
  name          VARCHAR(16) NOT NULL UNIQUE,
  kind          VARCHAR(8) NOT NULL,
  line_columns  INT NOT NULL,
  status        INT NOT NULL,
  address       VARCHAR(100) NOT NULL,
  feie_user     VARCHAR(64) NOT NULL,
  feie_key      VARCHAR(64) NOT NULL,
  serial_number VARCHAR(32) NOT NULL
) $TABLE;

-- The tickets still to print. Each printer's oldest has a row in jobs.
CREATE TABLE print_jobs (
  id         $SERIAL,
  printer_id BIGINT NOT NULL,
  ticket     $JSON NOT NULL,
  sent       BOOLEAN NOT NULL,
  failure_zh VARCHAR(255) NOT NULL,
  failure_en VARCHAR(255) NOT NULL,
  FOREIGN KEY (printer_id) REFERENCES printers (id) ON DELETE CASCADE
) $TABLE;
CREATE INDEX print_jobs_by_printer ON print_jobs (printer_id, id);
