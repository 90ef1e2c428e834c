package store

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// postgresCode returns the SQLSTATE in err, or "".
func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func postgresDuplicate(err error) bool { return postgresCode(err) == "23505" }

func postgresBadText(err error) bool { return postgresCode(err) == "22021" }

// postgresLockedOut reports a deadlock, or a wait for a lock that was cut short.
func postgresLockedOut(err error) bool {
	code := postgresCode(err)
	return code == "40P01" || code == "55P03"
}

func postgresUnavailable(err error) bool {
	// Connection failures, a read-only standby, a transaction ended for idling,
	// exhausted resources, cancellations and shutdowns, and I/O errors.
	for _, prefix := range []string{"08", "25006", "25P03", "53", "57", "58"} {
		if strings.HasPrefix(postgresCode(err), prefix) {
			return true
		}
	}
	_, refused := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	return refused || network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}
