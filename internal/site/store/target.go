package store

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// A target names a database, as an SQLite file or a postgres:// URL.

var errBadTarget = errors.New("a database is a file name or a postgres:// URL, such as " +
	"postgres://USER:PASSWORD@HOST/NAME, with any @, /, ? or # in the password percent-encoded")

// connectionString matches what is surely meant for a database server: a URL, one
// that has lost its slashes or its scheme, or settings like "host=… password=…".
var connectionString = regexp.MustCompile(`(?i)://` +
	`|^\s*postgres(ql)?:` +
	`|^[^/\\:]+:[^/\\]+@` +
	`|(^|[\s;'"])(host|hostaddr|server|port|dbname|database|user|password|service|sslmode)\s*=`)

// IsFile reports whether a target is the name of an SQLite file.
func IsFile(target string) bool { return !connectionString.MatchString(target) }

func isPostgres(target string) bool {
	return strings.HasPrefix(target, "postgres://") || strings.HasPrefix(target, "postgresql://")
}

// checkTarget refuses what would otherwise become a file named after a password.
func checkTarget(target string) error {
	switch {
	case IsFile(target), isPostgres(target):
		return nil
	case exists(target):
		return fmt.Errorf("%w; there is a file of this name too, which you can use by renaming it", errBadTarget)
	default:
		return errBadTarget
	}
}

// Describe returns the name of a database without any password, for messages.
func Describe(target string) string {
	if IsFile(target) {
		return target
	}
	address, err := url.Parse(target)
	if err != nil || !isPostgres(target) || hasStrayPassword(address) {
		return "the database"
	}
	address.User, address.RawQuery, address.Fragment = nil, "", ""
	return address.String()
}

// hasStrayPassword reports whether a /, ? or # in a password seems to have ended
// the host early, so that the rest of it was read as another part of the URL.
func hasStrayPassword(address *url.URL) bool {
	firstSetting, _, _ := strings.Cut(address.RawQuery, "=")
	return address.User == nil && strings.Contains(address.EscapedPath()+firstSetting+address.Fragment, "@")
}
