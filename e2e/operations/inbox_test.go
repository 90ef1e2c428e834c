package operations

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/notifyapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/load"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// Pairs of players play short games while nodes are killed under them. After each
// action the opponent must have its notice and no other, and reads it. So a notice
// that was lost, or that came again, fails the step after.
func TestEveryNoticeArrivesOnceAcrossKills(t *testing.T) {
	const pairs, stepsBetweenKills = 3, 12
	storetest.EachTarget(t, func(t *testing.T, target string) {
		nodes := []*load.Node{startNode(t, "--db", target, "--no-rate-limits")}
		if !store.IsFile(target) {
			nodes = append(nodes, startNode(t, "--db", target, "--no-rate-limits"))
		}
		var member struct{ Token string }
		var killsOver atomic.Bool
		var players []*correspondent
		stepped := make(chan struct{})
		playing, ctx := errgroup.WithContext(t.Context())
		for i := range pairs {
			name := fmt.Sprint("test-player-", i)
			newGuest(t, nodes[0]).Post("/accounts", object{"name": name, "password": "across the river"}).Into(&member)
			red := &correspondent{nodes: nodes, token: newGuest(t, nodes[0]).Token, told: map[string]int{}}
			black := &correspondent{nodes: nodes, token: member.Token, told: map[string]int{}}
			players = append(players, red, black)
			playing.Go(func() (err error) {
				for err == nil && !killsOver.Load() {
					err = correspond(ctx, red, black, name, stepped)
				}
				return err
			})
		}
		for kill := range (*kills + 1) / 2 {
			for range stepsBetweenKills {
				select {
				case <-stepped:
				case <-ctx.Done():
				}
			}
			node := nodes[kill%len(nodes)]
			node.Kill()
			must.Succeed(t, node.Restart())
		}
		killsOver.Store(true)
		must.Succeed(t, playing.Wait())

		db := storetest.Open(t, target)
		for _, player := range players {
			player.audit(t, db)
		}
	})
}

// correspond plays one game, from the challenge to the result.
func correspond(ctx context.Context, red, black *correspondent, blackName string, stepped chan<- struct{}) error {
	var seek struct{ ID, Game string }
	step := func(actor, other *correspondent, path string, body object, kind string) error {
		if err := actor.call(ctx, http.MethodPost, path, body, &seek); err != nil {
			return err
		}
		select {
		case stepped <- struct{}{}:
		default:
		}
		if err := other.readNotice(ctx, kind); err != nil {
			return fmt.Errorf("after %s: %w", path, err)
		}
		return nil
	}
	challenge := object{"opponent": blackName, "side": "red", "clock": object{"days": 3}}
	if err := step(red, black, "/seeks", challenge, "challenge-made"); err != nil {
		return err
	}
	if err := step(black, red, "/seeks/"+seek.ID+"/accept", object{}, "game-started"); err != nil {
		return err
	}
	game := "/games/" + seek.Game
	for _, next := range []struct {
		actor, other *correspondent
		route        string
		body         object
		kind         string
	}{
		{red, black, "/moves", object{"ply": 0, "move": "h2e2"}, "game-turn"},
		{red, black, "/chat", object{"text": "Your move"}, "game-chat"},
		{red, black, "/draw", object{}, "game-draw-offer"},
		{black, red, "/draw", object{"decline": true}, "game-offer-declined"},
		{black, red, "/moves", object{"ply": 1, "move": "h9g7"}, "game-turn"},
		{black, red, "/resign", object{}, "game-ended"},
	} {
		if err := step(next.actor, next.other, game+next.route, next.body, next.kind); err != nil {
			return err
		}
	}
	return nil
}

// correspondent is a player who repeats each request, at the next node, until it is answered.
type correspondent struct {
	nodes    []*load.Node
	token    string
	requests int
	told     map[string]int // how many notices of each kind they have read
}

func (c *correspondent) call(ctx context.Context, method, path string, body, reply any) error {
	content, err := json.Marshal(body)
	if err != nil {
		return err
	}
	for repeated := false; ; repeated = true {
		c.requests++
		address := c.nodes[c.requests%len(c.nodes)].URL + "/api/v1" + path
		status, err := c.send(ctx, method, address, content, reply)
		switch {
		case err == nil && status < http.StatusMultipleChoices:
			return nil
		case status == http.StatusConflict && repeated: // the first resignation was stored
			return nil
		case err == nil && status < http.StatusInternalServerError:
			return fmt.Errorf("%s %s has the status %d", method, path, status)
		case !jobs.Pause(ctx, 20*time.Millisecond):
			return ctx.Err()
		}
	}
}

func (c *correspondent) send(ctx context.Context, method, address string, content []byte, reply any) (status int, err error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(content))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode < http.StatusMultipleChoices && reply != nil {
		err = json.NewDecoder(response.Body).Decode(reply)
	}
	return response.StatusCode, err
}

func (c *correspondent) readNotice(ctx context.Context, kind string) error {
	var inbox notifyapi.Inbox
	if err := c.call(ctx, http.MethodGet, "/inbox", nil, &inbox); err != nil {
		return err
	}
	if len(inbox.Notices) != 1 || string(inbox.Notices[0].Kind) != kind {
		return fmt.Errorf("the inbox has %+v, want only %s", inbox.Notices, kind)
	}
	c.told[kind] += inbox.Notices[0].Count
	return c.call(ctx, http.MethodPost, "/inbox/read", object{"ids": []int64{inbox.Notices[0].ID}}, nil)
}

// audit finds a notice that was given twice and replaced itself, by counting the events
// that bring them. A line of chat that was sent again is another line.
func (c *correspondent) audit(t *testing.T, db *store.DB) {
	t.Helper()
	client := sitetest.NewClient(t, c.nodes[0].URL)
	client.Token = c.token
	var me struct{ ID int64 }
	client.Get("/me").Into(&me)
	var inbox notifyapi.Inbox
	if client.Get("/inbox").Into(&inbox); len(inbox.Notices) > 0 {
		t.Errorf("notices came back: %+v", inbox.Notices)
	}

	want := maps.Clone(c.told)
	want["game-turn"] *= 2 // a player's own move is an event too
	for kind, count := range want {
		var events int
		err := db.QueryRow(t.Context(), `SELECT COUNT(*) FROM events WHERE user_id = ? AND kind = ?`, me.ID, kind).Scan(&events)
		must.Succeed(t, err)
		if events != count {
			t.Errorf("user %d has %d events of the kind %s, want %d", me.ID, events, kind, count)
		}
	}
	t.Logf("user %d read %v", me.ID, c.told)
}
