// Package clubapi is the API and the pages of accounts, the lobby, ratings,
// statistics, the club page and the organiser's powers.
package clubapi

import (
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// api holds what the handlers share.
type api struct {
	*server.Server
	limits      limits
	board       *seekBoard
	clubBoard   *clubBoard
	peopleBoard *peopleBoard

	switching sync.Mutex // held while the site is opened to the network, or closed
}

// Mount adds the club's operations and pages.
func Mount(s *server.Server) error {
	a := &api{Server: s, limits: newLimits(s)}
	a.board = newSeekBoard(a.Club)
	a.clubBoard = newClubBoard(a)
	a.peopleBoard = &peopleBoard{club: a.Club}
	a.recogniseErrors()
	a.mountSessions()
	a.mountAccount()
	a.mountEmail()
	a.mountEmailLinks()
	a.mountHolidays()
	a.mountLobby()
	a.mountHomeChallenges()
	a.mountPlayers()
	a.mountPeople()
	a.mountPeoplePage()
	a.mountStatistics()
	a.mountAdmin()
	a.mountSetup()
	a.mountCards()
	a.mountClassCards()
	a.mountNotices()
	a.mountClubPage()
	a.mountPages()
	return nil
}

func (a *api) recogniseErrors() {
	a.Recognise(club.ErrMembersOnly, http.StatusForbidden, "club.problem.members-only")
	a.Recognise(club.ErrAdminsOnly, http.StatusForbidden, "club.problem.admins-only")
	a.Recognise(club.ErrBanned, http.StatusForbidden, "problem.banned")
	a.Recognise(club.ErrNoPlayer, http.StatusNotFound, "club.problem.no-player")
	a.Recognise(club.ErrOtherAdmin, http.StatusForbidden, "club.problem.other-admin")
	a.Recognise(club.ErrOwnResult, http.StatusForbidden, "club.problem.own-result")

	a.Recognise(club.ErrNameLength, http.StatusUnprocessableEntity, "club.problem.name-length", "Limit", club.MaxNameLength)
	a.Recognise(club.ErrNameTaken, http.StatusConflict, "club.problem.name-taken")
	a.Recognise(club.ErrPasswordLength, http.StatusUnprocessableEntity, "club.problem.password-length",
		"Least", club.MinPasswordLength, "Most", club.MaxPasswordLength)
	a.Recognise(club.ErrRegistrationClosed, http.StatusForbidden, "club.problem.registration-closed")
	a.Recognise(club.ErrRegistered, http.StatusConflict, "club.problem.registered")
	a.Recognise(club.ErrBusy, http.StatusTooManyRequests, "club.problem.busy")
	a.Recognise(club.ErrTooManyTokens, http.StatusConflict, "club.problem.too-many-tokens", "Limit", club.MaxAPITokens)
	// Not 401, which tells a client that its session has ended.
	a.Recognise(club.ErrWrongCredentials, http.StatusForbidden, "club.problem.wrong-credentials")
	a.Recognise(club.ErrWrongPassword, http.StatusForbidden, "club.problem.wrong-password")

	a.Recognise(club.ErrRatedUntimed, http.StatusUnprocessableEntity, "club.problem.rated-untimed")
	a.Recognise(club.ErrRatedHandicap, http.StatusUnprocessableEntity, "club.problem.rated-handicap")
	a.Recognise(club.ErrRatedPosition, http.StatusUnprocessableEntity, "people.problem.rated-position")
	a.Recognise(club.ErrPositionAndHandicap, http.StatusUnprocessableEntity, "problem.position-and-handicap")
	a.Recognise(club.ErrRangeReversed, http.StatusUnprocessableEntity, "people.problem.range-reversed")
	a.Recognise(club.ErrRangeUntimed, http.StatusUnprocessableEntity, "people.problem.range-untimed")
	a.Recognise(club.ErrRangeChallenge, http.StatusUnprocessableEntity, "people.problem.range-challenge")
	a.Recognise(club.ErrSeekGone, http.StatusConflict, "club.problem.seek-gone")
	a.Recognise(club.ErrNotYourSeek, http.StatusForbidden, "club.problem.not-your-seek")
	a.Recognise(club.ErrOwnSeek, http.StatusConflict, "club.problem.own-seek")
	a.Recognise(club.ErrTooManySeeks, http.StatusConflict, "club.problem.too-many-seeks", "Limit", club.MaxOpenSeeks)
}

// explainName puts the character at fault into the problem.
func explainName(err error) error {
	if bad, ok := errors.AsType[*club.CharacterError](err); ok {
		character := fmt.Sprintf("%#U", bad.Character)
		return server.Refuse(http.StatusUnprocessableEntity, "club.problem.name-character", "Character", character)
	}
	return err
}
