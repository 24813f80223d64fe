// Package disk keeps files private to their user, and makes them appear whole or not at all.
package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// PartialSuffix ends the name of a file that Write has not finished.
const PartialSuffix = ".partial"

// PrivateFolder makes a folder that only this user can enter. It closes one that exists only if
// that is empty and this user's, as any other may be shared on purpose.
func PrivateFolder(path string) error {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(path)
	if err == nil && len(entries) == 0 {
		if err = os.Chmod(path, 0o700); errors.Is(err, os.ErrPermission) {
			return nil
		}
	}
	return err
}

// Write gives a private file the content that fill writes. After a failure, path is as it was.
func Write(path string, fill func(io.Writer) error) error {
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+PartialSuffix)
	if err != nil {
		return err
	}
	if err = errors.Join(fill(partial), partial.Close()); err == nil {
		err = Publish(partial.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial.Name()))
	}
	return nil
}

// Publish renames a finished file, so that after a power cut path is either whole or as it was.
func Publish(finished, path string) error {
	if err := flush(finished, os.O_RDWR); err != nil {
		return err
	}
	if err := os.Rename(finished, path); err != nil {
		return err
	}
	_ = flush(filepath.Dir(path), os.O_RDONLY) // Windows and some network drives cannot flush a folder.
	return nil
}

func flush(path string, mode int) error {
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
