package gameapi_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/diagram"
	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestAnAnimationGivesWayToAMoveAndStopsWithItsRequest(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{App: app.Options{EngineThreads: 1}})
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, nil)
	red.Post(path+"/resign", sitetest.Object{}).OK()
	shuffling := strings.Repeat("h2e2h7e7e2h2e7h7", diagram.MaxGIFMoves/4)
	_, err := site.DB.Exec(t.Context(), `UPDATE games SET moves = ?, version = version + 1`, shuffling)
	must.Succeed(t, err)

	ctx, abandon := context.WithCancel(t.Context())
	defer abandon()
	request := httptest.NewRequestWithContext(ctx, "GET", "/api/v1"+path+"/download?format=gif", nil)
	response := httptest.NewRecorder()
	var painting sync.WaitGroup
	awaitAnimation := func() {
		sitetest.Eventually(t, "the animation waits", func() bool { return site.CPU.Waiting() > 0 })
	}
	// The slot passes straight from this turn to the animation.
	must.Succeed(t, site.CPU.Run(t.Context(), enginepool.Urgent, func() error {
		painting.Go(func() { site.ServeHTTP(response, request) })
		awaitAnimation()
		return nil
	}))
	must.Succeed(t, site.CPU.Run(t.Context(), enginepool.Urgent, func() error {
		awaitAnimation()
		abandon()
		return nil
	}))
	if painting.Wait(); response.Code != http.StatusServiceUnavailable {
		t.Errorf("the abandoned animation ended with status %d", response.Code)
	}
}

func TestStrangersDoNotWaitForEachOthersAnimations(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{App: app.Options{EngineThreads: 1}})
	path := sitetest.StartGame(site.Guest(), site.Guest(), nil)
	var painting sync.WaitGroup
	defer painting.Wait()
	must.Succeed(t, site.CPU.Run(t.Context(), enginepool.Urgent, func() error {
		for _, address := range []string{"192.0.2.1:9", "192.0.2.2:9"} {
			request := httptest.NewRequestWithContext(t.Context(), "GET", "/api/v1"+path+"/download?format=gif", nil)
			request.RemoteAddr = address
			painting.Go(func() { site.ServeHTTP(httptest.NewRecorder(), request) })
		}
		sitetest.Eventually(t, "both are in the queue for the slot", func() bool { return site.CPU.Waiting() == 2 })
		return nil
	}))
}
