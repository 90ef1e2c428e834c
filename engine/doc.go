// Package engine chooses xiangqi moves and analyses positions.
//
// An [Engine] searches a [xiangqi.Game], so it knows the history and the rule
// set: it avoids losing by perpetual check or chase, and makes use of the
// opponent's duty to vary. Its evaluation network is built in. To ask for a move:
//
//	player := engine.New(engine.Options{})
//	result, err := player.Search(ctx, game, engine.Limits{MoveTime: time.Second})
//	...
//	fmt.Println(result.Move, "mates in", result.Lines[0].Score.Mate)
//
// [Limits] sets how long it thinks, or a level at which it plays like a person.
// For analysis, ask for several Lines and watch them deepen through Report.
package engine
