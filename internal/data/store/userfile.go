package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// formatVersion is the version of every user file. Raising it needs a
// migration in UserFile.Load and new fixtures beside testdata/v1.
const formatVersion = 1

// UserFile is a JSON file of the user's: {"version": 1, "content": …}.
type UserFile[T any] struct{ Path string }

type envelope[T any] struct {
	Version int `json:"version"`
	Content T   `json:"content"`
}

// Load reads the file. One that does not exist gives the zero value.
func (f UserFile[T]) Load() (T, error) {
	var stored envelope[T]
	raw, err := os.ReadFile(f.Path)
	if isAbsent(err) {
		return stored.Content, nil
	}
	if err != nil {
		return stored.Content, fmt.Errorf("cannot read your data: %w", err)
	}
	raw, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	var head struct {
		Version int `json:"version"`
	}
	if err = json.Unmarshal(raw, &head); err == nil && head.Version > formatVersion {
		return stored.Content, fmt.Errorf("%s is from a newer kreltui (format %d; this one reads %d) and was left as it is; upgrade kreltui",
			f.Path, head.Version, formatVersion)
	}
	if err == nil && head.Version < 1 {
		err = errors.New("it has no format version")
	}
	if err == nil {
		// A field that is not understood would be dropped by the next save.
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&stored)
	}
	if err != nil {
		var none T
		return none, fmt.Errorf("%s is damaged (%w) and was left as it is; repair it, or move it away to start afresh", f.Path, err)
	}
	return stored.Content, nil
}

// Update changes the file under a lock, so that no other process's change is
// lost. A file that cannot be loaded is never overwritten.
func (f UserFile[T]) Update(change func(*T) error) error {
	unlock, err := lock(filepath.Dir(f.Path))
	if err != nil {
		return err
	}
	defer unlock()
	content, err := f.Load()
	if err != nil {
		return err
	}
	before, err := encode(content)
	if err != nil {
		return err
	}
	if err := change(&content); err != nil {
		return err
	}
	after, err := encode(content)
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	return replace(f.Path, after)
}

func encode[T any](content T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(envelope[T]{formatVersion, content})
	return out.Bytes(), err
}
