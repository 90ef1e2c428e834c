package load

import "context"

// keepEngineBusy asks a node for one hint after another until ctx ends, to show
// what a fully used engine budget costs people's moves.
func (r *run) keepEngineBusy(ctx context.Context, node int) {
	asker := r.newClient(node)
	var game storedGame
	err := asker.signUp(ctx, false)
	if err == nil {
		err = asker.call(ctx, "/games", object{"opponent": "self"}, &game)
	}
	for err == nil {
		err = asker.call(ctx, "/games/"+game.ID+"/hint", object{}, nil)
	}
	if ctx.Err() == nil {
		r.noteError(err)
	}
}
