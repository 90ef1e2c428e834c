package site

import (
	"github.com/chuhe-xiangqi/chuhe/internal/server"
	"github.com/chuhe-xiangqi/chuhe/internal/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/server/teaching"
)

// areas are the parts of the site beyond the game API, mounted in this order.
var areas = []func(*server.Server) error{
	pages.Mount,
	clubapi.Mount,
	teaching.Mount,
	analysisapi.Mount,
	libraryapi.Mount,
}
