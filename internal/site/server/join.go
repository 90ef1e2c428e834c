package server

import (
	"context"
	"net/netip"
	"net/url"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/network"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
)

// Door returns where this node listens, or nil if it was not told.
func (s *Server) Door() *network.Door { return s.options.Door }

// ClubName returns the name of the club that the visitor has come to, which may be empty.
func (v *Visitor) ClubName() string {
	if v.server == nil {
		return ""
	}
	return v.server.Club.Settings().Name
}

// AtOwnComputer is Local for powers over the whole site. Where a proxy is known to
// stand in front, one that leaves no trace on a request must not pass for the host.
func (v *Visitor) AtOwnComputer() bool { return v.Local && len(v.server.options.TrustedProxies) == 0 }

// AwaitsSetup reports whether the request's visitor could become the first organiser.
func (s *Server) AwaitsSetup(ctx context.Context) (bool, error) {
	if !VisitorFrom(ctx).AtOwnComputer() {
		return false, nil
	}
	has, err := role.HasOrganiser(ctx, s.DB)
	return err == nil && !has, err
}

// JoinURL returns the site's address for the people around the visitor, with no
// path, or "" if no other device can reach the site.
//
// The address that brought the visitor will do, unless it means "this computer".
func (v *Visitor) JoinURL() string {
	if !isLoopbackHost(v.host) {
		if v.secure {
			return "https://" + v.host
		}
		return "http://" + v.host
	}
	if !v.Local || v.server.Door() == nil {
		return ""
	}
	door, likeliest := v.server.Door(), ""
	for _, address := range door.Addresses() {
		if url := door.URL(address); likeliest == "" || url == v.server.Club.Settings().JoinURL {
			likeliest = url
		}
	}
	return likeliest
}

func isLoopbackHost(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	address, _ := netip.ParseAddr(name)
	return name == "" || name == "localhost" || strings.HasSuffix(name, ".localhost") ||
		address.IsLoopback() || address.IsUnspecified()
}
