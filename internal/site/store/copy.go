package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Progress hears that a table has been copied.
type Progress func(table string, rows int64)

// table is what copying needs to know of one. It is read from SQLite's catalogue,
// so that an area's new tables are copied without being listed anywhere.
type table struct {
	name    string
	columns []column
	parents []string // the tables that its foreign keys name
}

type column struct {
	name    string
	boolean bool // stored as 0 and 1 on SQLite
	serial  bool
}

// tableReader is the database that is being copied.
type tableReader interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// listTables returns an SQLite database's tables, each after its parents.
func listTables(ctx context.Context, db *DB) ([]table, error) {
	names, err := All(ctx, db, Column[string], `SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\' AND name <> ? ORDER BY name`, versionTable)
	if err != nil {
		return nil, err
	}
	unplaced := make([]table, len(names))
	for i, name := range names {
		if unplaced[i], err = describeTable(ctx, db, name); err != nil {
			return nil, err
		}
	}
	var tables []table
	for len(unplaced) > 0 {
		ready := slices.IndexFunc(unplaced, func(child table) bool {
			return !slices.ContainsFunc(unplaced, func(t table) bool { return slices.Contains(child.parents, t.name) })
		})
		if ready < 0 {
			return nil, fmt.Errorf("the foreign keys of %s form a cycle", unplaced[0].name)
		}
		tables = append(tables, unplaced[ready])
		unplaced = slices.Delete(unplaced, ready, ready+1)
	}
	return tables, nil
}

func describeTable(ctx context.Context, db *DB, name string) (t table, err error) {
	scan := func(row Scanner) (c column, err error) {
		err = row.Scan(&c.name, &c.boolean, &c.serial)
		return c, err
	}
	t.name = name
	t.columns, err = All(ctx, db, scan, `SELECT name, upper(type) = 'BOOLEAN', upper(type) = 'INTEGER' AND pk = 1
		FROM pragma_table_info(?) ORDER BY cid`, name)
	if err != nil {
		return t, err
	}
	t.parents, err = All(ctx, db, Column[string], `SELECT "table" FROM pragma_foreign_key_list(?) WHERE "table" <> ?`, name, name)
	return t, err
}

func quote(identifier string) string { return pgx.Identifier{identifier}.Sanitize() }

func (t table) columnNames(write func(string) string) []string {
	names := make([]string, len(t.columns))
	for i, column := range t.columns {
		names[i] = write(column.name)
	}
	return names
}

// tableRows walks a table's rows. It is a pgx.CopyFromSource.
type tableRows struct {
	*sql.Rows
	table table
}

func (r tableRows) Values() ([]any, error) {
	values := make([]any, len(r.table.columns))
	places := make([]any, len(values))
	for i := range values {
		places[i] = &values[i]
	}
	if err := r.Scan(places...); err != nil {
		return nil, err
	}
	for i, column := range r.table.columns {
		if number, ok := values[i].(int64); ok && column.boolean {
			values[i] = number != 0
		}
	}
	return values, nil
}

// tableWriter is one transaction on the database that is being filled.
type tableWriter interface {
	endRestore() error
	empty(t table) error
	insert(rows tableRows) (int64, error)
}

// fill runs copyAll in one transaction, however long that takes.
func (db *DB) fill(ctx context.Context, copyAll func(tableWriter) error) error {
	postgres, ok := db.backend.(*postgresBackend)
	if !ok {
		return db.Write(ctx, func(tx *Tx) error {
			// A row may refer to a later one of its own table.
			if _, err := tx.Exec(ctx, `PRAGMA defer_foreign_keys = ON`); err != nil {
				return err
			}
			return copyAll(sqliteTableWriter{ctx, tx})
		})
	}
	return postgres.withConnection(ctx, func(ctx context.Context, conn *pgx.Conn) error {
		return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error { return copyAll(postgresTableWriter{ctx, tx}) })
	})
}

// copyTables replaces the content of every table.
func copyTables(ctx context.Context, tables []table, from tableReader, to tableWriter, progress Progress) error {
	for _, t := range slices.Backward(tables) {
		if err := to.empty(t); err != nil {
			return fmt.Errorf("table %s: %w", t.name, err)
		}
	}
	for _, t := range tables {
		count, err := copyTable(ctx, t, from, to)
		if err != nil {
			return fmt.Errorf("table %s: %w", t.name, err)
		}
		if progress != nil {
			progress(t.name, count)
		}
	}
	return nil
}

func copyTable(ctx context.Context, t table, from tableReader, to tableWriter) (int64, error) {
	rows, err := from.QueryContext(ctx, `SELECT `+strings.Join(t.columnNames(quote), ", ")+` FROM `+quote(t.name))
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	return to.insert(tableRows{rows, t})
}

type sqliteTableWriter struct {
	ctx context.Context
	tx  *Tx
}

func (w sqliteTableWriter) endRestore() error {
	return requireRestoreRow(w.tx.Exec(w.ctx, deleteRestoreRow))
}

func (w sqliteTableWriter) empty(t table) error {
	_, err := w.tx.Exec(w.ctx, `DELETE FROM `+quote(t.name))
	return err
}

func (w sqliteTableWriter) insert(rows tableRows) (count int64, err error) {
	marks := rows.table.columnNames(func(string) string { return "?" })
	statement := fmt.Sprintf(`INSERT INTO %s (%s) VALUES (%s)`,
		quote(rows.table.name), strings.Join(rows.table.columnNames(quote), ", "), strings.Join(marks, ", "))
	for ; rows.Next(); count++ {
		values, err := rows.Values()
		if err != nil {
			return count, err
		}
		if _, err := w.tx.Exec(w.ctx, statement, values...); err != nil {
			return count, err
		}
	}
	return count, rows.Err()
}

type postgresTableWriter struct {
	ctx context.Context
	tx  pgx.Tx
}

func (w postgresTableWriter) endRestore() error {
	tag, err := w.tx.Exec(w.ctx, deleteRestoreRow)
	return requireRestoreRow(tag.RowsAffected(), err)
}

func (w postgresTableWriter) empty(t table) error {
	_, err := w.tx.Exec(w.ctx, `DELETE FROM `+quote(t.name))
	return err
}

func (w postgresTableWriter) insert(rows tableRows) (int64, error) {
	t := rows.table
	count, err := w.tx.CopyFrom(w.ctx, pgx.Identifier{t.name}, t.columnNames(strings.Clone), rows)
	if err != nil {
		return count, err
	}
	for _, column := range t.columns {
		if !column.serial {
			continue
		}
		// New rows must be numbered after the copied ones.
		_, err := w.tx.Exec(w.ctx, fmt.Sprintf(`SELECT setval(pg_get_serial_sequence($1, $2), max(%s)) FROM %s`,
			quote(column.name), quote(t.name)), quote(t.name), column.name)
		if err != nil {
			return count, err
		}
	}
	_, err = w.tx.Exec(w.ctx, `ANALYZE `+quote(t.name))
	return count, err
}
