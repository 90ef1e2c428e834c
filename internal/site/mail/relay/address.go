package relay

import (
	"errors"
	"net/mail"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

// MaxAddressLength is the most bytes that SMTP allows an address.
const MaxAddressLength = 254

// ErrBadAddress refuses text that is not one email address.
var ErrBadAddress = errors.New("that is not an email address")

var domainNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// ParseAddress returns the one address in the text, in the ASCII that every mail
// server takes. It reads an address as people type and paste it: with spaces around
// it, in full-width letters, after a name or after "mailto:".
func ParseAddress(typed string) (string, error) {
	text := strings.TrimSpace(norm.NFKC.String(typed))
	parsed, err := mail.ParseAddress(strings.TrimPrefix(strings.ReplaceAll(text, "。", "."), "mailto:"))
	if err != nil {
		return "", ErrBadAddress
	}
	local, domain, _ := strings.Cut(parsed.Address, "@")
	if strings.ContainsFunc(local, isUnusual) || !strings.Contains(domain, ".") {
		return "", ErrBadAddress
	}
	if domain, err = domainNames.ToASCII(domain); err != nil {
		return "", ErrBadAddress
	}
	address := local + "@" + domain
	if _, err := mail.ParseAddress(address); err != nil || len(address) > MaxAddressLength {
		return "", ErrBadAddress
	}
	return address, nil
}

// isUnusual finds what a mailbox's name can hold only in quotes or with an extension
// of SMTP, and the two signs by which old servers pass mail on to another host.
func isUnusual(r rune) bool {
	return r <= ' ' || r > '~' || strings.ContainsRune(`"(),:;<>[\]%!`, r)
}
