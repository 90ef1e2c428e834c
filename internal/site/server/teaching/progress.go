package teaching

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// CourseProgress is how far the visitor has come in the course.
type CourseProgress struct {
	Done []string `json:"done" maxItems:"500" doc:"The IDs of solved exercises, and first-game once the closing game has been played"`
	Game string   `json:"game,omitempty" maxLength:"64" pattern:"^[A-Za-z0-9_-]*$" doc:"The latest game started from the course"`
}

func mountProgress(s *server.Server) {
	const path = "/course/progress"
	changes := s.NewLimit(60, time.Minute)

	server.Operation(s, server.Get(path, "get-course-progress", "See how far I have come in the course"),
		func(ctx context.Context, _ *struct{}) (*server.Reply[CourseProgress], error) {
			progress, err := learn.ReadProgress(ctx, s.DB, server.VisitorFrom(ctx).UserID())
			return &server.Reply[CourseProgress]{Body: CourseProgress(progress)}, err
		})

	add := server.Post(path, "add-course-progress", "Add progress that was made elsewhere, or the closing game")
	server.Operation(s, server.Guarded(add, server.NeedsUser, changes.ByUser),
		func(ctx context.Context, input *struct{ Body CourseProgress }) (*struct{}, error) {
			return nil, s.DB.Write(ctx, func(tx *store.Tx) error {
				return learn.AddProgress(ctx, tx, server.VisitorFrom(ctx).UserID(), learn.Progress(input.Body), s.Now())
			})
		})

	forget := server.Delete(path, "forget-course-progress", "Start the course again")
	server.Operation(s, server.Guarded(forget, server.NeedsUser, changes.ByUser),
		func(ctx context.Context, _ *struct{}) (*struct{}, error) {
			return nil, s.DB.Write(ctx, func(tx *store.Tx) error {
				return learn.ForgetProgress(ctx, tx, server.VisitorFrom(ctx).UserID())
			})
		})
}
