package backup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kaifan/internal/platform/disk"
)

const (
	extension = ".backup"
	// abandoned is the age at which an unfinished file is taken for that of a killed process.
	abandoned = time.Hour
)

// Series is the backups in one folder that are made for one reason, of which the last few are kept.
type Series struct {
	Folder, Reason string
	Keep           int
}

// Path is where the backup with a label is. Labels sort by time.
func (s Series) Path(label string) string {
	return filepath.Join(s.Folder, s.Reason+"-"+label+extension)
}

// Add saves a backup, unless the series has one with this label, and only then deletes the oldest.
func (s Series) Add(ctx context.Context, source Source, label string) (added bool, err error) {
	if err := disk.PrivateFolder(s.Folder); err != nil {
		return false, err
	}
	for _, partial := range s.files(disk.PartialSuffix) {
		if time.Since(partial.ModTime()) > abandoned {
			_ = os.Remove(filepath.Join(s.Folder, partial.Name())) // One that stays only takes room.
		}
	}
	if _, err := source.Save(ctx, s.Path(label), false); errors.Is(err, ErrExists) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	older := slices.DeleteFunc(s.files(extension), func(file os.FileInfo) bool { return file.Name() == filepath.Base(s.Path(label)) })
	for _, file := range older[:max(0, len(older)+1-s.Keep)] {
		err = errors.Join(err, os.Remove(filepath.Join(s.Folder, file.Name())))
	}
	return true, err
}

// Latest is when the last backup was finished, or zero if there is none.
func (s Series) Latest() (latest time.Time) {
	for _, file := range s.files(extension) {
		latest = file.ModTime()
	}
	return latest
}

// files lists by name the series' files that end in suffix. What cannot be read is not listed.
func (s Series) files(suffix string) (files []os.FileInfo) {
	entries, _ := os.ReadDir(s.Folder)
	for _, entry := range entries {
		if file, err := entry.Info(); err == nil && strings.HasPrefix(file.Name(), s.Reason+"-") && strings.HasSuffix(file.Name(), suffix) {
			files = append(files, file)
		}
	}
	return files
}
