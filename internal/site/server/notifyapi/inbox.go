package notifyapi

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Inbox is all that the visitor has yet to read.
type Inbox struct {
	Waiting int           `json:"waiting" doc:"How many games wait for you, as /me/waiting-games counts them"`
	Notices []InboxNotice `json:"notices" doc:"The latest first, and at most 500"`
}

// InboxNotice is one item of an inbox.
type InboxNotice struct {
	ID      int64     `json:"id" doc:"A later notice of yours has a higher one"`
	Kind    EventKind `json:"kind"`
	Subject string    `json:"subject" doc:"The ID of the game, challenge, offer or tournament"`
	At      time.Time `json:"at"`
	Count   int       `json:"count" doc:"The unread lines of a chat, and otherwise 1"`
	Text    string    `json:"text" doc:"A sentence in plain text"`
	Link    string    `json:"link" doc:"The path of the page where it can be acted on"`
}

// MarkReadRequest chooses the notices that fit any of its fields.
type MarkReadRequest struct {
	IDs     []int64 `json:"ids,omitempty" maxItems:"500"`
	Through int64   `json:"through,omitempty" minimum:"0" doc:"All whose IDs are no higher than this"`
	Subject string  `json:"subject,omitempty" maxLength:"64" doc:"All about this game, challenge, offer or tournament"`
}

type inLanguage struct {
	Language string `query:"lang" doc:"The language of texts; otherwise the cookie lang, or Accept-Language"`
}

func (a *area) mountInbox() {
	server.Operation(a.Server, server.Get("/inbox", "get-inbox", "List my unread notices"), a.getInbox)
	read := server.Post("/inbox/read", "mark-notices-read", "Take notices out of my inbox")
	server.Operation(a.Server, server.Guarded(read, server.NeedsUser), a.markRead)
}

func (a *area) getInbox(ctx context.Context, _ *inLanguage) (*server.Reply[Inbox], error) {
	inbox, err := a.loadInbox(ctx)
	return &server.Reply[Inbox]{Body: inbox}, err
}

func (a *area) loadInbox(ctx context.Context) (inbox Inbox, err error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return inbox, err
	}
	unread, err := notify.Unread(ctx, a.DB, user.ID)
	if err != nil {
		return inbox, err
	}
	inbox.Notices = make([]InboxNotice, len(unread))
	for i, notice := range unread {
		inbox.Notices[i] = viewNotice(ctx, notice)
	}
	inbox.Waiting, err = store.CountWaitingGames(ctx, a.DB, user.ID)
	return inbox, err
}

func viewNotice(ctx context.Context, n notify.Notice) InboxNotice {
	text, link := n.Words(server.VisitorFrom(ctx).Text)
	return InboxNotice{ID: n.ID, Kind: EventKind(n.Kind), Subject: n.Subject, At: n.At, Count: n.Times, Text: text, Link: link}
}

func (a *area) markRead(ctx context.Context, input *struct{ Body MarkReadRequest }) (*struct{}, error) {
	return nil, a.Events.MarkRead(ctx, server.VisitorFrom(ctx).UserID(), notify.Selection(input.Body))
}
