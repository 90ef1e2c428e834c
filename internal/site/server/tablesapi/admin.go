package tablesapi

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"math"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

// TablesOverview is the endgame tables of the server that answers.
type TablesOverview struct {
	Folder   string         `json:"folder"`
	Standard TableGroup     `json:"standard"`
	Orders   []TableGroup   `json:"orders"`
	Files    []TableFile    `json:"files"`
	Damaged  []DamagedTable `json:"damaged" doc:"The files that have been found damaged since the server started"`
	Failure  *TableFailure  `json:"failure,omitempty"`
}

// TableGroup is the standard set, or an ordered class with all that it leads to.
type TableGroup struct {
	Name string `json:"name"`
	TableStatus
	Tables int   `json:"tables"`
	Bytes  int64 `json:"bytes" doc:"Of the files that are there"`
}

// TableFile is one table on the disk.
type TableFile struct {
	Class string `json:"class"`
	Bytes int64  `json:"bytes"`
}

// DamagedTable is a file that could not be believed.
type DamagedTable struct {
	Path    string `json:"path"`
	Rebuilt bool   `json:"rebuilt"`
}

// TableFailure says why tables cannot be built.
type TableFailure struct {
	Fault tablebase.Fault `json:"fault" enum:"bad-folder,disk-full,no-memory,damaged-again"`
	Cause string          `json:"cause" doc:"The exact finding, in English"`
}

// TableEstimate is what building a class would take.
type TableEstimate struct {
	Class  string `json:"class" doc:"In its usual spelling"`
	Tables int    `json:"tables" doc:"How many are still to be built, with those that it leads to"`
	Bytes  int64  `json:"bytes" doc:"Roughly, on the disk"`
	Memory int64  `json:"memory" doc:"The most bytes that the building takes"`
}

type classPath struct {
	Class string `path:"class" maxLength:"200" example:"KRA-KAABB"`
}

type classQuery struct {
	Class string `query:"class" maxLength:"200" example:"KRA-KAABB"`
}

type overviewReply = server.Reply[TablesOverview]

func (a *area) mountAdmin() {
	a.Recognise(tablebase.ErrOff, http.StatusConflict, "tables.problem.no-folder")
	a.Recognise(tablebase.ErrTooManyOrders, http.StatusConflict, "tables.problem.too-many-orders", "Limit", tablebase.MaxOrders)

	list := server.Get("/admin/tables", "list-tables", "List the endgame tables, and those on order")
	server.Operation(a.Server, server.Guarded(list, a.needsOrganiser), a.list)
	estimate := server.Get("/admin/tables/estimate", "estimate-table", "Say what building a class would take")
	server.Operation(a.Server, server.Guarded(estimate, a.needsOrganiser), a.estimate)
	build := server.Post("/admin/tables/build", "build-tables", "Build the standard set, and try again whatever has failed")
	server.Operation(a.Server, server.Guarded(build, a.needsOrganiser), a.build)
	order := server.Put("/admin/tables/orders/{class}", "order-table", "Have every server build a class")
	server.Operation(a.Server, server.Guarded(order, a.needsOrganiser), a.order)
	withdraw := server.Delete("/admin/tables/orders/{class}", "withdraw-table", "Cancel an order, and delete its tables")
	server.Operation(a.Server, server.Guarded(withdraw, a.needsOrganiser), a.withdraw)

	a.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/admin/tables/socket",
		Sent: map[string]any{"changed": TablesChanged{}},
	}, a.serveChanges)
}

func (a *area) organiser(ctx context.Context) (*club.Admin, error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	return a.Club.AsAdmin(ctx, user)
}

func (a *area) needsOrganiser(ctx context.Context) error {
	_, err := a.organiser(ctx)
	return err
}

func (a *area) list(context.Context, *struct{}) (*overviewReply, error) { return a.overview() }

func (a *area) overview() (*overviewReply, error) {
	known, err := a.Tables.Overview()
	if err != nil {
		return nil, err
	}
	view := TablesOverview{
		Folder: known.Dir, Standard: viewGroup(known.Standard),
		Orders: []TableGroup{}, Files: []TableFile{}, Damaged: []DamagedTable{},
	}
	for _, order := range known.Orders {
		view.Orders = append(view.Orders, viewGroup(order))
	}
	for _, file := range known.Files {
		view.Files = append(view.Files, TableFile{file.Class.String(), file.Bytes})
	}
	for _, file := range known.Damaged {
		view.Damaged = append(view.Damaged, DamagedTable(file))
	}
	if known.Failure != nil {
		view.Failure = &TableFailure{known.Failure.Fault, known.Failure.Error()}
	}
	return &overviewReply{Body: view}, nil
}

func viewGroup(group tablebase.Group) TableGroup {
	return TableGroup{group.Name, ViewStatus(group.Status), group.Tables, group.Bytes}
}

func (a *area) estimate(ctx context.Context, in *classQuery) (*server.Reply[TableEstimate], error) {
	class, err := parseClass(in.Class)
	if err != nil {
		return nil, err
	}
	plan, err := a.Tables.Estimate(class)
	if err != nil {
		return nil, explainMisfit(ctx, class, err)
	}
	view := TableEstimate{class.String(), len(plan.Steps), plan.Bytes(), plan.Largest().Memory}
	return &server.Reply[TableEstimate]{Body: view}, nil
}

func explainMisfit(ctx context.Context, class material.Class, err error) error {
	failure, misfits := errors.AsType[*tablebase.Failure](err)
	if !misfits {
		return err
	}
	gigabytes := server.VisitorFrom(ctx).Text.Number(math.Ceil(float64(failure.Needed)/1e8) / 10)
	return server.Refuse(http.StatusConflict, "tables.problem."+string(failure.Fault), "Class", class.String(), "Gigabytes", gigabytes)
}

func (a *area) build(ctx context.Context, _ *struct{}) (*overviewReply, error) {
	return a.changeOrders(ctx, func(by *club.Admin) error { return a.Tables.OrderStandard(ctx, by) })
}

func (a *area) order(ctx context.Context, in *classPath) (*overviewReply, error) {
	class, err := parseClass(in.Class)
	if err != nil {
		return nil, err
	}
	return a.changeOrders(ctx, func(by *club.Admin) error {
		return explainMisfit(ctx, class, a.Tables.Order(ctx, by, class))
	})
}

func (a *area) withdraw(ctx context.Context, in *classPath) (*overviewReply, error) {
	class, err := parseClass(in.Class)
	if err != nil {
		return nil, err
	}
	return a.changeOrders(ctx, func(by *club.Admin) error { return a.Tables.Withdraw(ctx, by, class) })
}

func (a *area) changeOrders(ctx context.Context, change func(by *club.Admin) error) (*overviewReply, error) {
	by, err := a.organiser(ctx)
	if err != nil {
		return nil, err
	}
	if err := change(by); err != nil {
		return nil, err
	}
	return a.overview()
}

// TablesChanged says that the overview is worth fetching again.
type TablesChanged struct {
	Type   string `json:"type"`
	Digest uint32 `json:"digest" doc:"Differs whenever the overview does"`
}

func (a *area) serveChanges(w http.ResponseWriter, r *http.Request) {
	server.Follow(a.Server, w, r, tablebase.Topic, func(ctx context.Context) (TablesChanged, error) {
		if err := a.needsOrganiser(ctx); err != nil {
			return TablesChanged{}, err
		}
		reply, err := a.overview()
		if err != nil {
			return TablesChanged{}, err
		}
		content, err := json.Marshal(reply.Body)
		return TablesChanged{"changed", crc32.ChecksumIEEE(content)}, err
	})
}
