package db

import (
	"database/sql/driver"
	"fmt"

	"github.com/go-json-experiment/json"
)

// ToJSON implements driver.Valuer for a type that is stored as a JSON document.
func ToJSON(value any) (driver.Value, error) {
	document, err := json.Marshal(value)
	return string(document), err
}

// FromJSON implements sql.Scanner for a type that is stored as a JSON document.
func FromJSON(stored, target any) error {
	switch document := stored.(type) {
	case []byte:
		return json.Unmarshal(document, target)
	case string:
		return json.Unmarshal([]byte(document), target)
	}
	return fmt.Errorf("a JSON column holds %T", stored)
}
