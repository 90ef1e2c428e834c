package clubapi

import (
	"context"
	"errors"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Credentials are a name and a password as typed.
type Credentials struct {
	Name     string `json:"name" maxLength:"200" doc:"Up to 30 letters and digits of any script, with spaces and - _ . ' ·"`
	Password string `json:"password" doc:"8 to 256 characters"`
}

// Session is a member who has signed in.
type Session struct {
	server.Identity
	Token string `json:"token" doc:"Send it as Authorization: Bearer. A browser gets it as a cookie too"`
}

type credentialsInput struct {
	UserAgent string `header:"User-Agent" hidden:"true"`
	Body      Credentials
}

func (in *credentialsInput) credentials() club.Credentials {
	return club.Credentials{Name: in.Body.Name, Password: in.Body.Password, Device: describeDevice(in.UserAgent)}
}

func (a *api) mountSessions() {
	register := server.Created(server.Post("/accounts", "register", "Register; a guest keeps their games"))
	server.Operation(a.Server, server.Guarded(register, a.limits.registrations.ByAddress), a.register)
	signIn := server.Created(server.Post("/sessions", "sign-in", "Sign in; a guest's games join the account"))
	server.Operation(a.Server, server.Guarded(signIn, a.limits.signIns.ByAddress), a.signIn)
	server.Operation(a.Server, server.Delete("/sessions/current", "sign-out", "End this session"), a.signOut)
}

func (a *api) register(ctx context.Context, input *credentialsInput) (*server.Reply[Session], error) {
	visitor, err := visitingUser(ctx)
	if err != nil {
		return nil, err
	}
	done, err := a.limits.awaitHashing(ctx, toRegister, input.Body.Name)
	if err != nil {
		return nil, err
	}
	defer done()
	session, err := a.Club.Register(ctx, visitor, input.credentials())
	return replyWithSession(ctx, session, explainName(err))
}

func (a *api) signIn(ctx context.Context, input *credentialsInput) (*server.Reply[Session], error) {
	visitor, err := visitingUser(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.limits.guess(ctx, input.Body.Name); err != nil {
		return nil, err
	}
	done, err := a.limits.awaitHashing(ctx, toSignIn, input.Body.Name)
	if err != nil {
		return nil, err
	}
	defer done()
	session, err := a.Club.SignIn(ctx, visitor, input.credentials())
	return replyWithSession(ctx, session, err)
}

// visitingUser returns nil for a stranger. A failed look-up is an error, since
// going on would replace a guest's cookie and lose their games.
func visitingUser(ctx context.Context) (*store.User, error) {
	user, err := server.RequireUser(ctx)
	if _, refused := errors.AsType[*server.Problem](err); refused {
		return nil, nil
	}
	return user, err
}

func replyWithSession(ctx context.Context, session club.Session, err error) (*server.Reply[Session], error) {
	if err != nil {
		return nil, err
	}
	server.VisitorFrom(ctx).SetSession(session.Secret)
	identity := server.Identity{ID: session.User.ID, Name: session.User.Name, Admin: session.User.Admin}
	return server.ReplyWith(Session{Identity: identity, Token: session.Secret}, nil)
}

func (a *api) signOut(ctx context.Context, _ *struct{}) (*struct{}, error) {
	return nil, a.SignOut(ctx)
}

// A clue is a word of a User-Agent header, and the product that it points to.
type clue struct{ word, product string }

// Each list has the more telling words first: most browsers also claim to be others.
var (
	browserClues = []clue{
		{"MicroMessenger", "WeChat"}, {"Edg", "Edge"}, {"OPR", "Opera"}, {"Firefox", "Firefox"}, {"FxiOS", "Firefox"},
		{"Chrome", "Chrome"}, {"CriOS", "Chrome"}, {"Safari", "Safari"}, {"curl", "curl"},
	}
	systemClues = []clue{
		{"Android", "Android"}, {"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Windows", "Windows"},
		{"Macintosh", "Mac"}, {"CrOS", "ChromeOS"}, {"Linux", "Linux"},
	}
)

// describeDevice says enough for a member to tell their sessions apart, and
// keeps none of the header's own text.
func describeDevice(userAgent string) string {
	var products []string
	for _, clues := range [][]clue{browserClues, systemClues} {
		for _, clue := range clues {
			if strings.Contains(userAgent, clue.word) {
				products = append(products, clue.product)
				break
			}
		}
	}
	return strings.Join(products, " · ")
}
