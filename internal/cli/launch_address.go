package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"time"
)

const (
	sparePorts = 9

	// Windows takes seconds to refuse a connection, and accepts one at once.
	dialPatience = 250 * time.Millisecond
	// A Chuhe that was launched a moment ago answers once its database is open.
	answerPatience = 10 * time.Second

	maxAPIDocument = 4 << 20
)

// withSpares adds the next few ports, and then any free one. A fixed order lets
// a second launch find the first, and keeps bookmarks working.
func withSpares(address string) []string {
	usual := netip.MustParseAddrPort(address)
	var addresses []string
	for step := range uint16(1 + sparePorts) {
		addresses = append(addresses, netip.AddrPortFrom(usual.Addr(), usual.Port()+step).String())
	}
	return append(addresses, netip.AddrPortFrom(usual.Addr(), 0).String())
}

// claimAddress listens on the first address that is free. If it meets a running
// Chuhe before that, it returns that one's URL and no listener.
func claimAddress(ctx context.Context, addresses []string) (listener net.Listener, url string, err error) {
	for _, text := range addresses {
		address, resolveErr := net.ResolveTCPAddr("tcp", text)
		if resolveErr != nil {
			return nil, "", usageError{fmt.Errorf("CHUHE_LISTEN: %q is not like 127.0.0.1:8080 or :8080", text)}
		}
		err = fmt.Errorf("another program uses %s", text)
		// macOS and Windows would let us listen in front of a program that has the
		// port on every address.
		if !isAnswered(address) {
			if listener, err = net.Listen("tcp", text); err == nil {
				return listener, siteURL(listener.Addr().(*net.TCPAddr)), nil
			}
		}
		if isChuhe(ctx, siteURL(address)) {
			return nil, siteURL(address), nil
		}
	}
	return nil, "", fmt.Errorf("%w; choose another address with CHUHE_LISTEN", err)
}

func isAnswered(address *net.TCPAddr) bool {
	if address.Port == 0 {
		return false
	}
	connection, err := net.DialTimeout("tcp", address.String(), dialPatience)
	if err != nil {
		return false
	}
	connection.Close()
	return true
}

func isChuhe(ctx context.Context, url string) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url+"/api/v1/openapi.json", nil)
	if err != nil {
		return false
	}
	client := http.Client{
		Timeout:       answerPatience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	var document struct{ Info struct{ Title string } }
	err = json.NewDecoder(io.LimitReader(response.Body, maxAPIDocument)).Decode(&document)
	return err == nil && document.Info.Title == "Chuhe"
}
