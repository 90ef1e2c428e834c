package gameapi

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// GameHeader is the part of a game that play does not change.
type GameHeader struct {
	ID           string          `json:"id"`
	Opponent     game.Opponent   `json:"opponent" enum:"friend,computer,self"`
	Level        int             `json:"level,omitempty"`
	FullStrength bool            `json:"fullStrength,omitempty" doc:"The computer has no level, and only time limits it"`
	Engine       string          `json:"engine,omitempty" doc:"The external engine that is the computer"`
	Rung         int             `json:"rung,omitempty" doc:"The computer's place under /opponents"`
	Ladder       bool            `json:"ladder,omitempty" doc:"A win counts there"`
	Rules        xiangqi.RuleSet `json:"rules"`
	Handicap     game.Handicap   `json:"handicap,omitempty"`
	Rated        bool            `json:"rated"`
	Origin       game.Origin     `json:"origin" enum:"link,lobby,tournament,exercise" doc:"Where the game came from; link also covers the computer and one screen"`
	Permissions  GamePermissions `json:"permissions"`
	RealBoard    bool            `json:"realBoard,omitempty" doc:"Played on a real board, so its moves may be missing"`
	Event        *GameEvent      `json:"event,omitempty" doc:"The event that the game belongs to"`
	TimeControl  *TimeControl    `json:"clock,omitempty"`
	Speed        game.Speed      `json:"speed" enum:"untimed,bullet,blitz,rapid,classical,correspondence"`
	CreatedAt    time.Time       `json:"createdAt"`
	Players      Seats           `json:"players"`
}

// GameEvent is a game's place in an event.
type GameEvent struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Round int    `json:"round,omitempty" doc:"Absent if the event has no rounds"`
}

// GamePermissions are what a game allows its players while it lasts.
type GamePermissions struct {
	Hints      bool        `json:"hints"`
	Takebacks  bool        `json:"takebacks"`
	Abort      bool        `json:"abort" doc:"Until both sides have moved"`
	EngineHelp bool        `json:"engineHelp" doc:"Marks on threatened pieces, and the position on the analysis board or in the explorer"`
	Holidays   bool        `json:"holidays" doc:"A player's holiday stops their clock, if it counts days"`
	NoShow     game.NoShow `json:"noShow" enum:"abort,forfeit" doc:"What happens when a player runs out of time before their first move"`
}

// GameProgress says how far a game has come.
type GameProgress struct {
	Status game.Status    `json:"status" enum:"waiting,playing,finished,aborted"`
	Ply    int            `json:"ply" doc:"The number of moves played"`
	FEN    string         `json:"fen"`
	Turn   string         `json:"turn" enum:"red,black"`
	Result xiangqi.Result `json:"result" enum:"1-0,0-1,1/2-1/2,*"`
	Reason xiangqi.Reason `json:"reason" doc:"Why the game ended; empty until then"`

	Opening  Opening       `json:"opening,omitzero" doc:"By the moves so far. Absent before the first, and in a game with a handicap or a set position"`
	Holidays *GameHolidays `json:"holidays,omitempty" doc:"The players whose clocks a holiday stops"`
}

// GameState is all that can change in a game, apart from its moves and players.
type GameState struct {
	Version int64 `json:"version" doc:"Grows with every change"`
	GameProgress
	Check    bool          `json:"check"`
	Legal    []string      `json:"legal" doc:"The moves of the side to move"`
	Can      []game.Action `json:"can" doc:"What the visitor may do now: join, move, resign, abort, draw, takeback, rematch, hint, chat"`
	Losing   []string      `json:"losing,omitempty" doc:"Legal moves that lose by repetition; for the player to move"`
	Warning  *Explanation  `json:"warning,omitempty" doc:"What repeating the position again would bring"`
	Threats  []Threat      `json:"threats,omitempty"`
	Ending   *Explanation  `json:"ending,omitempty"`
	Offers   *Offers       `json:"offers,omitempty" doc:"Those that wait for an answer"`
	Declined *Offers       `json:"declined,omitempty" doc:"Offers that were declined, until their maker's next move"`
	Rematch  string        `json:"rematch,omitempty" doc:"The ID of the next game"`
	Clocks   *Clocks       `json:"clocks,omitempty" doc:"The time left"`

	EngineTrouble *EngineTrouble `json:"engineTrouble,omitempty" doc:"Present from a fault of the external engine until its next sound turn"`
}

// GameView is a whole game as one visitor sees it.
type GameView struct {
	GameHeader
	GameState
	StartFEN  string   `json:"startFen"`
	Moves     []string `json:"moves"`
	Plies     []Ply    `json:"plies"`
	MayRecord bool     `json:"mayRecord,omitempty" doc:"The visitor may add or correct the moves of this game from a real board"`
}

// GameSummary is a game in a list.
type GameSummary struct {
	GameHeader
	GameProgress
	LastMove string    `json:"lastMove,omitempty"`
	MyTurn   bool      `json:"myTurn"`
	Deadline time.Time `json:"deadline,omitzero" doc:"When the side to move runs out of time, if any holiday lasts as planned"`
}

// Seats are a game's players.
type Seats struct {
	Red   *Player `json:"red,omitempty" doc:"Absent while the seat is free"`
	Black *Player `json:"black,omitempty" doc:"Absent while the seat is free"`
	You   string  `json:"you,omitempty" enum:"red,black,both"`
}

// Player is whoever sits in a seat.
type Player struct {
	ID           int64  `json:"id,omitempty"`
	Name         string `json:"name" doc:"Translated for a guest and the computer; for an entrant with no account, the name that the event gave them"`
	Guest        bool   `json:"guest,omitempty" doc:"Has no account, and so no profile"`
	Computer     bool   `json:"computer,omitempty"`
	Rating       int    `json:"rating,omitempty"`
	RatingChange int    `json:"ratingChange,omitempty"`
}

// Ply is one move, with all that is needed to show it.
type Ply struct {
	Move     string `json:"move"`
	Text     string `json:"text" doc:"In the visitor's notation"`
	FEN      string `json:"fen" doc:"The position after the move"`
	Piece    string `json:"piece" doc:"A FEN letter"`
	Captured string `json:"captured,omitempty"`
	Check    bool   `json:"check,omitempty"`
}

// Explanation is a verdict in words, with the points that show it.
type Explanation struct {
	Reason    xiangqi.Reason `json:"reason"`
	Text      string         `json:"text"`
	Offender  string         `json:"offender,omitempty" enum:"red,black" doc:"The side that loses"`
	Attackers []string       `json:"attackers,omitempty"`
	Victim    string         `json:"victim,omitempty"`
	FirstPly  int            `json:"firstPly,omitempty" doc:"The first of the moves at fault, counted from 1"`
	LastPly   int            `json:"lastPly,omitempty"`
}

// Threat is a capture that a side could make.
type Threat struct {
	Attacker  string `json:"attacker"`
	Victim    string `json:"victim"`
	Protected bool   `json:"protected"`
}

// Offers names the side that has made each offer.
type Offers struct {
	Draw     game.Offer `json:"draw,omitempty" enum:"red,black"`
	Takeback game.Offer `json:"takeback,omitempty" enum:"red,black"`
	Rematch  game.Offer `json:"rematch,omitempty" enum:"red,black"`
}

// Clocks are in milliseconds, as they stood when the message was made.
type Clocks struct {
	Red      int64  `json:"red"`
	Black    int64  `json:"black"`
	Running  string `json:"running,omitempty" enum:"red,black" doc:"Absent while no clock runs, as during a holiday of the side to move"`
	Deadline int64  `json:"deadline,omitempty" doc:"Time until the side to move runs out: by its clock, the move limit or the limit on a first move. It includes the rest of a holiday"`
}
