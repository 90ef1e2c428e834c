package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

// Visitor is whoever made a request.
type Visitor struct {
	User     *store.User // nil when unknown or banned
	Text     *i18n.Language
	Notation notation.Style
	Threats  bool       // wants threatened pieces marked
	Address  netip.Addr // behind a trusted proxy, the client's
	Local    bool       // at the server's own computer, and not through a proxy on it

	server  *Server
	host    string // as the request names it
	zone    string // likewise
	secret  string
	cookies sessionCookies
	unknown error // why User is nil
	secure  bool
	header  http.Header // of the response
}

// ViewOptions documents the query parameters that Visitor reads.
type ViewOptions struct {
	Language string `query:"lang" doc:"The language of texts; otherwise the cookie lang, or Accept-Language"`
	Notation string `query:"notation" enum:"iccs,wxf,chinese,traditional,algebraic,winboard,vietnamese" doc:"The notation of move texts; otherwise the cookie notation, or the language's usual one"`
	Threats  bool   `query:"threats" doc:"List threatened pieces, except during a game that forbids engine help"`
}

type visitorKey struct{}

// VisitorFrom returns the visitor of the request that ctx belongs to, or an
// unknown one who reads English.
func VisitorFrom(ctx context.Context) *Visitor {
	if visitor, ok := ctx.Value(visitorKey{}).(*Visitor); ok {
		return visitor
	}
	return &Visitor{Text: i18n.English(), Notation: notation.WXF, unknown: errSignIn}
}

// RequireUser returns the guest or member who made the request, or the problem
// to answer with.
func RequireUser(ctx context.Context) (*store.User, error) {
	visitor := VisitorFrom(ctx)
	if visitor.User == nil {
		return nil, visitor.unknown
	}
	return visitor.User, nil
}

// RequireMember is RequireUser without guests.
func RequireMember(ctx context.Context) (*store.User, error) {
	user, err := RequireUser(ctx)
	if err == nil && user.Guest() {
		return nil, club.ErrMembersOnly
	}
	return user, err
}

// InCharge reports whether the request's visitor holds the powers of a scope.
func (s *Server) InCharge(ctx context.Context, scope role.Scope) (bool, error) {
	visitor := VisitorFrom(ctx)
	return role.InCharge(ctx, s.DB, role.Person{User: visitor.User, Local: visitor.Local}, scope)
}

// UserID returns the user's ID, or 0 for an unknown visitor.
func (v *Visitor) UserID() int64 {
	if v.User == nil {
		return 0
	}
	return v.User.ID
}

// Network returns the visitor's address, widened for IPv6 to the /64 that one
// subscriber holds.
func (v *Visitor) Network() netip.Prefix {
	prefix, _ := v.Address.Prefix(min(v.Address.BitLen(), 64)) // fails only for the zero address
	return prefix
}

// Key tells users apart, and strangers by their network.
func (v *Visitor) Key() string {
	if v.User == nil {
		return v.Network().String()
	}
	return strconv.FormatInt(v.User.ID, 10)
}

func (s *Server) withVisitor(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		visitor := s.describeVisitor(r)
		visitor.header = w.Header()
		if byCookie := s.findUser(r, visitor); byCookie {
			visitor.keepSession(r.URL.Path)
		}
		// A page that was left open reads the API by itself, so that alone is no visit.
		if r.Method != http.MethodGet || !strings.HasPrefix(r.URL.Path, apiPrefix) {
			s.Mail.NoteVisit(visitor.User)
		}
		next.ServeHTTP(w, r.WithContext(visitor.attachTo(r.Context())))
	})
}

// attachTo makes the context carry the visitor, who is told nothing of what is done under it.
func (v *Visitor) attachTo(ctx context.Context) context.Context {
	return context.WithValue(notify.WithActor(ctx, v.UserID()), visitorKey{}, v)
}

// Reidentify looks the visitor's token up again, as a socket must that outlives
// its request. The error is a *Problem if the token is no longer valid.
func (s *Server) Reidentify(ctx context.Context, visitor *Visitor) error {
	_, err := s.identify(ctx, visitor.secret)
	return err
}

func (s *Server) identify(ctx context.Context, secret string) (*store.User, error) {
	if secret == "" {
		return nil, errSignIn
	}
	user, err := s.DB.Authenticate(ctx, secret, s.Now())
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, errSignIn
	case err != nil:
		// Not 401, which would make a browser trade its identity for a new guest.
		return nil, err
	case user.Banned:
		return nil, errBanned
	default:
		return user, nil
	}
}

// describeVisitor reads what the request says of itself.
func (s *Server) describeVisitor(r *http.Request) *Visitor {
	query := r.URL.Query()
	language := i18n.Match(query.Get("lang"), cookieValue(r, "lang"), r.Header.Get("Accept-Language"))
	address, proxied := s.clientAddress(r)
	style := chooseNotation(r, query, language)
	return &Visitor{
		Text:     language.ByEdges(style),
		Notation: style,
		Threats:  query.Get("threats") == "true",
		Address:  address,
		Local:    address.IsLoopback() && isDirect(r),
		server:   s,
		host:     r.Host,
		zone:     cmp.Or(query.Get("zone"), cookieValue(r, "zone")),
		secure:   r.TLS != nil || proxied && r.Header.Get("X-Forwarded-Proto") == "https",
	}
}

// isDirect reports whether a request shows no sign of a proxy or a tunnel. These
// connect from loopback too, but add a header, pass on a public host name or,
// as nginx does unless told otherwise, speak HTTP/1.0.
func isDirect(r *http.Request) bool {
	for name := range r.Header {
		if strings.Contains(name, "Forwarded") || name == "Via" || name == "X-Real-Ip" {
			return false
		}
	}
	// Where a proxy has rewritten the host, a browser's origin still tells.
	if origin := r.Header.Get("Origin"); origin != "" && !strings.HasSuffix(origin, "://"+r.Host) {
		return false
	}
	host := (&url.URL{Host: r.Host}).Hostname()
	address, _ := netip.ParseAddr(host)
	return r.ProtoAtLeast(1, 1) && (strings.EqualFold(host, "localhost") || address.IsLoopback() || address.IsUnspecified())
}

func cookieValue(r *http.Request, name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

func chooseNotation(r *http.Request, query url.Values, language *i18n.Language) notation.Style {
	for _, name := range []string{query.Get("notation"), cookieValue(r, "notation")} {
		if style := notation.Style(strings.ToLower(name)); slices.Contains(notation.Styles(), style) {
			return style
		}
	}
	return language.Notation
}

// clientAddress follows X-Forwarded-For from the right for as long as each hop
// is a trusted proxy. Whatever lies further left, the client wrote itself.
func (s *Server) clientAddress(r *http.Request) (address netip.Addr, proxied bool) {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	address = peer.Addr().Unmap()
	if !s.trusted(address) {
		return address, false
	}
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		previous, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.trusted(address) {
			break
		}
		address = previous.Unmap()
	}
	return address, true
}

func (s *Server) trusted(address netip.Addr) bool {
	return slices.ContainsFunc(s.options.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}
