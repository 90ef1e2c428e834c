package pages

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

const forOwnPages = "For the site's own pages. The markup may change with any release."

type listInput struct {
	Language string `query:"lang"`
}

// ListOperation adds an operation that replies with the whole of one of a user's live lists.
func ListOperation(s *server.Server, operation huma.Operation, name string,
	draw func(ctx context.Context, user int64) ([]Row, error),
) {
	operation.Description = forOwnPages
	server.Operation(s, operation, func(ctx context.Context, _ *listInput) (*server.Reply[LiveList], error) {
		user, err := server.RequireUser(ctx)
		if err != nil {
			return nil, err
		}
		rows, err := draw(ctx, user.ID)
		return &server.Reply[LiveList]{Body: wholeList(name, rows)}, err
	})
}

func wholeList(name string, rows []Row) LiveList {
	list, _ := ShownLists{}.Update(name, rows)
	return list
}
