package notifyapi

import (
	"context"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

const forOwnPages = "For the site's own pages. The reply may change with any release."

// InboxList is the inbox as its page shows it.
type InboxList struct {
	List    pages.LiveList `json:"list"`
	Latest  int64          `json:"latest" doc:"The highest ID among the notices"`
	Waiting int            `json:"waiting"`
}

// noticeRow is the dot of the template that draws a notice.
type noticeRow struct {
	InboxNotice
	Icon   string
	Urgent bool
}

func (a *area) mountInboxPage() {
	a.Handle("GET /inbox", pages.Handler("inbox"))
	draw := server.Get("/pages/inbox/list", "draw-inbox", "Draw my inbox")
	draw.Description = forOwnPages
	server.Operation(a.Server, draw, a.drawInbox)
}

func (a *area) drawInbox(ctx context.Context, _ *inLanguage) (*server.Reply[InboxList], error) {
	inbox, err := a.loadInbox(ctx)
	if err != nil {
		return nil, err
	}
	drawn := InboxList{Waiting: inbox.Waiting}
	fragment := pages.Fragment{Page: "inbox", Template: "notice-row"}
	rows, err := pages.Rows(inbox.Notices, func(notice InboxNotice) (pages.Row, error) {
		drawn.Latest = max(drawn.Latest, notice.ID)
		kind := notify.Kind(notice.Kind)
		row := noticeRow{InboxNotice: notice, Icon: iconOf(kind), Urgent: kind == notify.GameTurn || kind == notify.GameTimeLow}
		return fragment.Row(server.VisitorFrom(ctx).Text, strconv.FormatInt(notice.ID, 10), row)
	})
	drawn.List, _ = pages.ShownLists{}.Update("notices", rows)
	return &server.Reply[InboxList]{Body: drawn}, err
}

func iconOf(kind notify.Kind) string {
	switch kind {
	case notify.GameStarted, notify.GameTurn:
		return "board"
	case notify.GameTimeLow, notify.ChallengeLapsed, notify.SeekLapsed:
		return "clock"
	case notify.GameHoliday:
		return "pause"
	case notify.GameChat:
		return "chat"
	case notify.GameEnded:
		return "flag"
	case notify.GameDrawOffer:
		return "draw"
	case notify.GameTakebackOffer:
		return "undo"
	case notify.GameRematchOffer:
		return "repeat"
	case notify.ChallengeMade, notify.ClassLeft, notify.ClassEnded:
		return "users"
	case notify.TournamentRound, notify.TournamentBoard:
		return "trophy"
	case notify.HomeworkStarted:
		return "book"
	default:
		return "bell"
	}
}
