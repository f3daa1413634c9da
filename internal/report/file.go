package report

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/moby/sys/atomicwriter"
)

// WriteFile saves a document. Unless overwrite is set, a file that exists is
// left alone, and the error is fs.ErrExist.
func (f Format) WriteFile(path string, doc *Document, overwrite bool) error {
	var content bytes.Buffer
	if err := f.Write(&content, doc, Style{}); err != nil {
		return err
	}
	// Claiming the name first means that nothing can take it in between.
	claimed, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	switch {
	case err == nil:
		_, err = claimed.Write(content.Bytes())
		if err = errors.Join(err, claimed.Close()); err != nil {
			_ = os.Remove(path)
		}
	case errors.Is(err, fs.ErrExist) && overwrite:
		err = atomicwriter.WriteFile(path, content.Bytes(), 0o644)
	}
	if err != nil {
		return fmt.Errorf("cannot save the export: %w", err)
	}
	return nil
}
