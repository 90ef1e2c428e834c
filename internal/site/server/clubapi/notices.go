package clubapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// maxNoticeBytes holds the longest notice even if all of it is escaped.
const maxNoticeBytes = 32 << 10

// ClubNews is what the club says of itself.
type ClubNews struct {
	Name    string        `json:"name" doc:"Empty until an organiser gives one"`
	Notices []club.Notice `json:"notices" doc:"The newest first"`
	Online  club.Online   `json:"online"`
}

// NoticeRequest posts a notice.
type NoticeRequest struct {
	Text string `json:"text" doc:"Up to 2,000 characters"`
}

type noticePath struct {
	ID int64 `path:"id"`
}

func (a *api) mountNotices() {
	a.Recognise(club.ErrNoticeLength, http.StatusUnprocessableEntity, "room.problem.notice-length", "Limit", club.MaxNoticeLength)
	a.Recognise(club.ErrTooManyNotices, http.StatusConflict, "room.problem.too-many-notices", "Limit", club.MaxNotices)

	server.Operation(a.Server, server.Get("/club", "get-club", "Get the club's name, its notices and who is online"), a.getClub)
	post := server.Created(server.Post("/admin/notices", "post-notice", "Post a notice on the club page"))
	post.MaxBodyBytes = maxNoticeBytes
	adminOperation(a, post, postNotice)
	adminOperation(a, server.Delete("/admin/notices/{id}", "remove-notice", "Take a notice down"), removeNotice)
}

func (a *api) getClub(ctx context.Context, _ *struct{}) (*server.Reply[ClubNews], error) {
	notices, err := a.Club.Notices(ctx)
	if err != nil {
		return nil, err
	}
	online, err := a.Club.Online(ctx)
	return server.ReplyWith(ClubNews{Name: a.Club.Settings().Name, Notices: notices, Online: online}, err)
}

func postNotice(ctx context.Context, admin *club.Admin, input *struct{ Body NoticeRequest }) (*server.Reply[club.Notice], error) {
	return server.ReplyWith(admin.PostNotice(ctx, input.Body.Text))
}

func removeNotice(ctx context.Context, admin *club.Admin, input *noticePath) (*struct{}, error) {
	return nil, admin.RemoveNotice(ctx, input.ID)
}
