package site

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/classapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/eventpages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/exerciseapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/notifyapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pushapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/repertoireapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/setapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tablesapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/teaching"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tournamentapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/worksheetpages"
)

// areas are the parts of the site, mounted in this order.
var areas = []func(*server.Server) error{
	gameapi.Mount,
	pages.Mount,
	clubapi.Mount,
	exerciseapi.Mount,
	teaching.Mount,
	analysisapi.Mount,
	libraryapi.Mount,
	repertoireapi.Mount,
	setapi.Mount,
	classapi.Mount,
	worksheetpages.Mount,
	notifyapi.Mount,
	pushapi.Mount,
	tablesapi.Mount,
	tournamentapi.Mount,
	eventpages.Mount,
}
