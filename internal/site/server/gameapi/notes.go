package gameapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notes"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// maxNotesBytes holds a text and its base, even with every character escaped.
const maxNotesBytes = 256 << 10

// Notes are what a player has written about a game, for nobody else.
type Notes struct {
	Text string `json:"text"`
}

// NotesRequest changes a player's notes.
type NotesRequest struct {
	Text string  `json:"text" doc:"Plain text of up to 10,000 characters"`
	Base *string `json:"base,omitempty" doc:"The text that was edited. Lines that were changed elsewhere since then are kept"`
}

type notesInput struct {
	ID   string `path:"id"`
	Body NotesRequest
}

func (a *area) mountNotes() {
	const path = "/games/{id}/notes"
	a.Recognise(notes.ErrTooLong, http.StatusUnprocessableEntity, "planning.problem.notes-too-long", "Limit", notes.MaxLength)
	read := server.Get(path, "get-notes", "Read my private notes on a game")
	server.Operation(a.Server, server.Guarded(read, server.NeedsUser), a.getNotes)
	write := server.Put(path, "set-notes", "Change my private notes on a game")
	write.MaxBodyBytes = maxNotesBytes
	server.Operation(a.Server, server.Guarded(write, server.NeedsUser, a.limits.notes.ByUser), a.setNotes)
}

func (a *area) getNotes(ctx context.Context, input *GamePath) (*server.Reply[Notes], error) {
	if _, err := a.ownGame(ctx, input.ID); err != nil {
		return nil, err
	}
	text, err := notes.Read(ctx, a.DB, input.ID, server.VisitorFrom(ctx).UserID())
	return &server.Reply[Notes]{Body: Notes{Text: text}}, err
}

func (a *area) setNotes(ctx context.Context, input *notesInput) (*server.Reply[Notes], error) {
	if _, err := a.ownGame(ctx, input.ID); err != nil {
		return nil, err
	}
	text, err := notes.Write(ctx, a.DB, input.ID, server.VisitorFrom(ctx).UserID(), notes.Edit(input.Body))
	return &server.Reply[Notes]{Body: Notes{Text: text}}, err
}
