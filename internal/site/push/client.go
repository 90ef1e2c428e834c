package push

import (
	"net"
	"net/http"
	"net/netip"
	"syscall"
	"time"
)

const (
	// requestTime bounds a delivery, from the look-up of the name to the reply's last byte.
	requestTime = 10 * time.Second

	// maxReply is how much is read of a reply's headers, and again of its body.
	maxReply = 16 << 10
)

// Transport carries requests to push services.
type Transport = http.RoundTripper

// newClient follows no redirect, which could lead anywhere.
func newClient(transport Transport) *http.Client {
	return &http.Client{
		Transport:     transport,
		Timeout:       requestTime,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// publicTransport connects only to addresses that pass checkIP. It ignores the
// environment's proxy, which would connect on its behalf with no such check.
func publicTransport() *http.Transport {
	return &http.Transport{
		DialContext:            publicDialer(ownNetworks).DialContext,
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    requestTime,
		MaxResponseHeaderBytes: maxReply,
		DisableCompression:     true,
		MaxIdleConns:           deliveriesAtOnce,
		MaxIdleConnsPerHost:    deliveriesPerService,
		IdleConnTimeout:        time.Minute,
	}
}

// publicDialer decides in Control, which sees the very address that is about to be
// connected to. So a name cannot pass with one address and then be used with another.
func publicDialer(own func() ([]netip.Prefix, error)) *net.Dialer {
	decide := func(_, address string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		networks, err := own()
		if err != nil {
			return err
		}
		return checkIP(target.Addr(), networks)
	}
	return &net.Dialer{Timeout: requestTime, Control: decide}
}
