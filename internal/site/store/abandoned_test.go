package store

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestEveryReferenceToAUserIsKnownToTheClearing(t *testing.T) {
	db, err := Open(t.Context(), filepath.Join(t.TempDir(), "site.db"), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	references, err := All(t.Context(), db, Column[string], `SELECT t.name || '.' || k."from"
		FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table' AND k."table" = 'users' ORDER BY 1`)
	if err != nil {
		t.Fatal(err)
	}
	known := slices.Clone(holdings)
	for _, table := range userTraces {
		known = append(known, table+".user_id")
	}
	if slices.Sort(known); !slices.Equal(known, references) {
		t.Errorf("holdings and userTraces in abandoned.go name\n%v\nbut these columns refer to users:\n%v", known, references)
	}
}
