package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"kaifan/internal/platform/db"
)

// File is a backup that has been read to its end and found whole.
type File struct {
	Summary
	// Progress may be set before Fill.
	Progress Progress

	file   *os.File
	shapes []db.Shape
}

// Open verifies a backup. It refuses one of a format that the migrations do not reach.
func Open(ctx context.Context, path string, migrations fs.FS) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	if err := f.verify(ctx, migrations); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return f, nil
}

// Close frees the file.
func (f *File) Close() error { return f.file.Close() }

func (f *File) rewound() (*reader, error) {
	return newReader(io.NewSectionReader(f.file, 0, math.MaxInt64))
}

func (f *File) verify(ctx context.Context, migrations fs.FS) error {
	r, err := f.rewound()
	if err != nil {
		return err
	}
	if f.shapes, err = db.Schema(ctx, migrations, r.Format); err != nil {
		return err
	}
	err = r.tables(f.shapes, func(_ db.Shape, next func() ([]any, error)) error {
		for ctx.Err() == nil {
			if row, err := next(); row == nil {
				return err
			}
		}
		return ctx.Err()
	})
	f.Summary = r.Summary
	return err
}

// Fill loads the rows into a database of the backup's format.
func (f *File) Fill(ctx context.Context, loader *db.Loader) error {
	r, err := f.rewound()
	if err != nil {
		return err
	}
	return r.tables(f.shapes, func(shape db.Shape, next func() ([]any, error)) error {
		return loader.Table(ctx, shape, func() ([]any, error) {
			if r.Rows%progressEvery == 0 && f.Progress != nil {
				f.Progress(shape.Name, r.Rows)
			}
			return next()
		})
	})
}
