package backup

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"kaifan/internal/platform/db"
)

// longestLine has room for the 16 MB that a column can hold, in base64.
const longestLine = 32 << 20

// reader goes through a backup once, and checks each line as it goes.
type reader struct {
	Summary
	lines *bufio.Scanner
	// ahead is set while the current line has been looked at and not taken.
	ahead   bool
	line    bytes.Buffer
	decoder jsontext.Decoder
}

func newReader(file io.Reader) (*reader, error) {
	unzipped, err := gzip.NewReader(bufio.NewReaderSize(file, 1<<16))
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, ErrNotBackup
	} else if err != nil {
		return nil, err
	}
	r := &reader{lines: bufio.NewScanner(unzipped)}
	r.lines.Buffer(make([]byte, 1<<16), longestLine)
	if r.object(&r.Header) != nil || r.Signature != signature || r.Format < 1 {
		return nil, ErrNotBackup
	}
	return r, nil
}

// peek returns the next line without taking it.
func (r *reader) peek() ([]byte, error) {
	if !r.ahead && !r.lines.Scan() {
		return nil, cmp.Or(r.lines.Err(), io.ErrUnexpectedEOF)
	}
	r.ahead = true
	return r.lines.Bytes(), nil
}

func (r *reader) object(into any) error {
	line, err := r.peek()
	if err != nil {
		return err
	}
	r.ahead = false
	return json.Unmarshal(line, into)
}

// damaged prefers what gzip found to its symptom in the last line.
func (r *reader) damaged(symptom error) error {
	cause := cmp.Or(r.lines.Err(), symptom)
	if errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = errors.New("it is cut short")
	}
	return fmt.Errorf("%w: %w", ErrDamaged, cause)
}

// tables hands each table to take, which calls next until that returns no row. It then checks the
// count of rows, and gzip's checksum of everything.
func (r *reader) tables(shapes []db.Shape, take func(shape db.Shape, next func() ([]any, error)) error) error {
	for _, shape := range shapes {
		var begin marker
		if err := r.object(&begin); err != nil {
			return r.damaged(err)
		}
		if begin.Table != shape.Name || !slices.Equal(begin.Columns, shape.Columns) {
			return r.damaged(fmt.Errorf("it lacks the table %s as format %d has it", shape.Name, r.Format))
		}
		row, binary := make([]any, len(shape.Columns)), binaryColumns(shape)
		err := take(shape, func() ([]any, error) {
			found, err := r.row(row, binary)
			if err != nil {
				return nil, r.damaged(fmt.Errorf("in %s: %w", shape.Name, err))
			}
			if !found {
				return nil, nil
			}
			return row, nil
		})
		if err != nil {
			return err
		}
	}
	var end marker
	if err := r.object(&end); err != nil {
		return r.damaged(err)
	}
	if end.Table != "" || end.Rows != r.Rows || r.lines.Scan() || r.lines.Err() != nil {
		return r.damaged(errors.New("it does not end with the count of its rows"))
	}
	return nil
}

var errWidth = errors.New("a row does not have one value for each column")

func (r *reader) row(row []any, binary []bool) (found bool, err error) {
	line, err := r.peek()
	if err != nil || !bytes.HasPrefix(line, []byte("[")) {
		return false, err
	}
	r.ahead, r.line = false, *bytes.NewBuffer(line)
	r.decoder.Reset(&r.line)
	if _, err := r.decoder.ReadToken(); err != nil {
		return false, err
	}
	for i := range row {
		if row[i], err = r.value(binary[i]); err != nil {
			return false, err
		}
	}
	if end, err := r.decoder.ReadToken(); err != nil || end.Kind() != ']' {
		return false, cmp.Or(err, errWidth)
	}
	r.Rows++
	return true, nil
}

func (r *reader) value(binary bool) (any, error) {
	token, err := r.decoder.ReadToken()
	switch kind := token.Kind(); {
	case err != nil || kind == 'n':
		return nil, err
	case kind == '"' && binary:
		return base64.StdEncoding.DecodeString(token.String())
	case kind == '"':
		return token.String(), nil
	case kind != '0':
		return nil, errWidth
	}
	number := token.String()
	if whole, err := strconv.ParseInt(number, 10, 64); err == nil {
		return whole, nil
	}
	return strconv.ParseFloat(number, 64)
}
