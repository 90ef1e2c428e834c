package setapi

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

// CoachNewItems is what to add to a set.
type CoachNewItems struct {
	Items []CoachItemContent `json:"items" minItems:"1" maxItems:"200"`
}

// CoachAdded says what an addition did.
type CoachAdded struct {
	Added    []string `json:"added" doc:"The IDs of the new items. One that the set has already, word for word, is not added again"`
	Problems []string `json:"problems,omitempty" doc:"What was left out of a file"`
}

// CoachItemEdit replaces an item.
type CoachItemEdit struct {
	Version int64 `json:"version" doc:"Of the item that was edited"`
	CoachItemContent
}

// CoachPlace is a place in a set.
type CoachPlace struct {
	Place int `json:"place" minimum:"1" doc:"Counted from 1"`
}

// CoachLine is one more answer.
type CoachLine struct {
	Line []string `json:"line" minItems:"1"`
}

type itemInput[Body any] struct {
	CoachItemPath
	server.ViewOptions
	Body Body
}

type additionInput[Body any] struct {
	CoachSetPath
	Body Body
}

type (
	itemReply  = server.Reply[CoachItem]
	addedReply = server.Reply[CoachAdded]
)

func (a *area) mountItems() {
	add := server.Post(setRoute+"/items", "add-coach-items", "Add items to one of my sets")
	edit := server.Put(itemRoute, "edit-coach-item", "Replace an item, keeping pupils' work on it")

	forAuthor(a, a.changes, limited(add, maxItemBytes), a.addItems)
	forAuthor(a, a.lookups, server.Get(itemRoute, "get-coach-item", "Get an item, with its answers and warnings"), a.getItem)
	forAuthor(a, a.changes, limited(edit, maxItemBytes), a.editItem)
	forAuthor(a, a.changes, server.Delete(itemRoute, "delete-coach-item", "Delete an item, with pupils' work on it"), a.deleteItem)
	forAuthor(a, a.changes, server.Put(itemRoute+"/place", "move-coach-item", "Move an item within its set"), a.moveItem)
	forAuthor(a, a.changes, server.Post(itemRoute+"/lines", "accept-coach-line", "Accept one more answer"), a.acceptLine)
	forAuthor(a, a.changes, server.Delete(itemRoute+"/warnings", "dismiss-coach-warnings", "Dismiss the engine's warnings"), a.dismissWarnings)
}

func (a *area) addItems(ctx context.Context, in *additionInput[CoachNewItems]) (_ *addedReply, err error) {
	items := make([]teach.Item, len(in.Body.Items))
	for i, content := range in.Body.Items {
		if items[i], err = content.item(ctx); err != nil {
			return nil, placeInItem(err, i, len(items))
		}
	}
	return a.add(ctx, in.Set, items)
}

// placeInItem says which of several items an error is about.
func placeInItem(err error, index, count int) error {
	if count == 1 {
		return err
	}
	fault, ok := errors.AsType[*teach.Fault](err)
	if !ok {
		fault = &teach.Fault{Reason: teach.BadPosition, Err: err}
	}
	fault.Item = index + 1
	return fault
}

func (a *area) add(ctx context.Context, set string, items []teach.Item) (*addedReply, error) {
	added, err := a.CoachSets.Add(ctx, userOf(ctx), set, items...)
	return &addedReply{Body: CoachAdded{Added: append([]string{}, added...)}}, err
}

func (a *area) loadItem(ctx context.Context, path CoachItemPath) (*itemReply, error) {
	item, err := teach.LoadItem(ctx, a.DB, userOf(ctx), path.Set, path.Item)
	if err != nil {
		return nil, err
	}
	views, err := a.viewItems(ctx, item)
	if err != nil {
		return nil, err
	}
	return &itemReply{Body: views[0]}, nil
}

type itemQuery struct {
	CoachItemPath
	server.ViewOptions
}

func (a *area) getItem(ctx context.Context, in *itemQuery) (*itemReply, error) {
	return a.loadItem(ctx, in.CoachItemPath)
}

func (a *area) editItem(ctx context.Context, in *itemInput[CoachItemEdit]) (*itemReply, error) {
	item, err := in.Body.item(ctx)
	if err != nil {
		return nil, err
	}
	item.ID, item.Version = in.Item, in.Body.Version
	if err := a.CoachSets.Replace(ctx, userOf(ctx), in.Set, item); err != nil {
		return nil, err
	}
	return a.loadItem(ctx, in.CoachItemPath)
}

func (a *area) acceptLine(ctx context.Context, in *itemInput[CoachLine]) (*itemReply, error) {
	item, err := teach.LoadItem(ctx, a.DB, userOf(ctx), in.Set, in.Item)
	if err != nil {
		return nil, err
	}
	line, err := readLine(ctx, item.Diagram(), in.Body.Line, len(item.Lines)+1)
	if err != nil {
		return nil, err
	}
	if err := a.CoachSets.Accept(ctx, userOf(ctx), in.Set, item, line); err != nil {
		return nil, err
	}
	return a.loadItem(ctx, in.CoachItemPath)
}

func (a *area) deleteItem(ctx context.Context, in *CoachItemPath) (*struct{}, error) {
	return nil, a.CoachSets.Remove(ctx, userOf(ctx), in.Set, in.Item)
}

func (a *area) moveItem(ctx context.Context, in *itemInput[CoachPlace]) (*struct{}, error) {
	return nil, a.CoachSets.Move(ctx, userOf(ctx), in.Set, in.Item, in.Body.Place)
}

func (a *area) dismissWarnings(ctx context.Context, in *CoachItemPath) (*struct{}, error) {
	return nil, a.CoachSets.DismissWarnings(ctx, userOf(ctx), in.Set, in.Item)
}
