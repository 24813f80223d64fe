package backup

import (
	"bufio"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/disk"
)

// ErrExists refuses to write over a file unasked.
var ErrExists = errors.New("the file exists")

// Source is a shop to copy.
type Source struct {
	DB         *db.DB
	Migrations fs.FS
	// Progress may be nil.
	Progress Progress
}

// Save writes a private file that holds the shop as it is now, while the shop goes on.
// With replace it may take the place of an earlier backup, but of no other file.
func (s Source) Save(ctx context.Context, path string, replace bool) (summary Summary, err error) {
	if err := checkPlace(path, replace); err != nil {
		return summary, err
	}
	err = disk.Write(path, func(file io.Writer) error {
		return s.DB.InSnapshot(ctx, func(snapshot *db.Snapshot) error {
			if summary, err = s.write(ctx, snapshot, file); err != nil {
				return err
			}
			return checkPlace(path, replace) // Minutes may have passed.
		})
	})
	return summary, err
}

func checkPlace(path string, replace bool) error {
	existing, err := os.Lstat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !existing.Mode().IsRegular():
		return fmt.Errorf("%s is a folder, a link or a device: name a file", path)
	case !replace:
		return ErrExists
	case existing.Size() == 0:
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	if _, err = newReader(file); err != nil {
		err = fmt.Errorf("%s will not be replaced: %w", path, err)
	}
	return errors.Join(err, file.Close())
}

func (s Source) write(ctx context.Context, snapshot *db.Snapshot, file io.Writer) (Summary, error) {
	summary := Summary{Header: Header{Signature: signature, Format: snapshot.Format, Time: s.DB.Now().In(time.UTC)}}
	shapes, err := db.Schema(ctx, s.Migrations, snapshot.Format)
	if err != nil {
		return summary, err
	}
	if err := snapshot.Get(ctx, &summary.Demo, "SELECT COUNT(*) FROM properties WHERE name = 'kind' AND value = 'demo'"); err != nil {
		return summary, err
	}
	stored := bufio.NewWriterSize(file, 1<<16)
	zipped, _ := gzip.NewWriterLevel(stored, gzip.BestSpeed) // It fails only for a level that does not exist.
	w := &writer{Writer: bufio.NewWriterSize(zipped, 1<<16), progress: s.Progress}
	if err := w.object(summary.Header); err != nil {
		return summary, err
	}
	for _, shape := range shapes {
		if err := w.table(ctx, snapshot, shape); err != nil {
			return summary, fmt.Errorf("copy %s: %w", shape.Name, err)
		}
	}
	summary.Rows = w.rows
	return summary, errors.Join(w.object(marker{Rows: w.rows}), w.Flush(), zipped.Close(), stored.Flush())
}

type writer struct {
	*bufio.Writer
	progress Progress
	rows     int64
}

func (w *writer) object(value any) error {
	return errors.Join(json.MarshalWrite(w, value), w.WriteByte('\n'))
}

func (w *writer) table(ctx context.Context, snapshot *db.Snapshot, shape db.Shape) error {
	if err := w.object(marker{Table: shape.Name, Columns: shape.Columns}); err != nil {
		return err
	}
	query := "SELECT " + strings.Join(shape.Columns, ", ") + " FROM " + shape.Name
	if condition, some := leftOut[shape.Name]; some {
		query += " WHERE NOT (" + condition + ")"
	}
	if len(shape.Key) > 0 { // Rows load fastest in key order.
		query += " ORDER BY " + strings.Join(shape.Key, ", ")
	}
	binary := binaryColumns(shape)
	var line []byte
	return snapshot.Each(ctx, query, func(row []any) (err error) {
		line = append(line[:0], '[')
		for i, value := range row {
			if line, err = appendValue(line, value, binary[i]); err != nil {
				return err
			}
			line = append(line, ',')
		}
		if w.rows++; w.rows%progressEvery == 0 && w.progress != nil {
			w.progress(shape.Name, w.rows)
		}
		line = append(line[:len(line)-1], "]\n"...)
		_, err = w.Write(line)
		return err
	})
}

func binaryColumns(shape db.Shape) []bool {
	binary := make([]bool, len(shape.Columns))
	for i, name := range shape.Columns {
		binary[i] = slices.Contains(shape.Binary, name)
	}
	return binary
}

// appendValue replaces bad UTF-8 in text, which SQLite stores and MySQL would refuse.
func appendValue(line []byte, value any, binary bool) ([]byte, error) {
	switch value := value.(type) {
	case nil:
		line = append(line, "null"...)
	case int64:
		line = strconv.AppendInt(line, value, 10)
	case float64:
		line = strconv.AppendFloat(line, value, 'e', -1, 64) // The exponent tells it from an integer.
	case string:
		line, _ = jsontext.AppendQuote(line, value)
	case []byte:
		if binary {
			return append(base64.StdEncoding.AppendEncode(append(line, '"'), value), '"'), nil
		}
		line, _ = jsontext.AppendQuote(line, value)
	default:
		return nil, fmt.Errorf("a backup cannot hold a %T", value)
	}
	return line, nil
}
