package analysisapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// ReviewProgress says how far a review has come. It holds no judgement, so even
// a player who may have no help can be told.
type ReviewProgress struct {
	Type   string        `json:"type"`
	Status review.Status `json:"status" enum:"pending,done,failed,cancelled"`
	Judged int           `json:"judged"`
}

func (a *area) serveReviewProgress(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	server.Follow(a.Server, w, r, review.Topic(id), func(ctx context.Context) (ReviewProgress, error) {
		status, judged, err := a.Reviews.Progress(ctx, id)
		return ReviewProgress{Type: "progress", Status: status, Judged: judged}, err
	})
}
