package server_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestARefusalIsSmallWhateverTheRequest(t *testing.T) {
	guest := sitetest.New(t).Guest()
	emptyNodes := func(count int) string { return `{"fen":"x","nodes":[` + strings.Repeat("{},", count) + `{}]}` }
	long := strings.Repeat("<", 15_000)
	for _, test := range []struct{ path, body, code string }{
		{"/analysis/tree", emptyNodes(1_300_000), "too-many-values"},
		{"/analyses", emptyNodes(1_300_000), "too-many-values"},
		{"/reviews", `{"tree":` + emptyNodes(1_300_000) + `}`, "too-many-values"},
		{"/analysis/export", emptyNodes(5_000), "bad-request"},
		{"/analysis/tree", `{"fen":"x","comment":"\"` + strings.Repeat("[,", 200_000) + `"}`, "bad-position"},
		{"/games", `{"` + long + `":1}`, "bad-request"},
		{"/analysis/position", `{"moves":["` + long + `"]}`, "unreadable-move"},
	} {
		response := guest.Post(test.path, []byte(test.body))
		if response.Refused(422, test.code); len(response.Body) > 8<<10 {
			t.Errorf("%s: the refusal has %d bytes", test.path, len(response.Body))
		}
	}
}

func TestRequestsThatAreNotValidCountAgainstALimit(t *testing.T) {
	now := time.Now()
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{App: app.Options{Now: func() time.Time { return now }}})
	guest := site.Guest()
	for path, limit := range map[string]int{"/analysis/tree": 60, "/analyses": 100, "/reviews": 60, "/games": 300} {
		for range limit {
			guest.Post(path, object{"unknown": 1}).Refused(422, "bad-request")
		}
		guest.Post(path, object{"unknown": 1}).Refused(429, "too-often")
	}
	guest.Post("/analysis/import", make([]byte, 20<<20)).Refused(429, "too-often")
	site.Visitor().Post("/analyses", make([]byte, 3<<20)).Refused(401, "sign-in")
}

// newEcho returns a server whose route /echo calls work and then sends the body back.
func newEcho(t *testing.T, options server.Options, work func()) *server.Server {
	s := server.New(storetest.Open(t, storetest.SQLite(t)), options)
	t.Cleanup(s.Close)
	s.HandleUpload("POST /echo", 1<<30, s.InTurn(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		work()
		io.Copy(w, r.Body)
	})))
	return s
}

func echo(t *testing.T, s *server.Server, address string, content []byte) {
	request, response := httptest.NewRequest("POST", "/echo", bytes.NewReader(content)), httptest.NewRecorder()
	request.RemoteAddr = address
	if s.ServeHTTP(response, request); !bytes.Equal(response.Body.Bytes(), content) {
		t.Errorf("%d bytes came back as %d, with status %d", len(content), response.Body.Len(), response.Code)
	}
}

var largeBody = bytes.Repeat([]byte("楚河漢界 "), 40_000)

func TestLargeBodiesAreWorkedOnOneAtATimeAndSmallOnesPassThem(t *testing.T) {
	temporary := t.TempDir()
	var begun atomic.Int64
	first, proceed := make(chan struct{}), make(chan struct{})
	s := newEcho(t, server.Options{}, func() {
		if begun.Add(1) == 1 {
			close(first)
			<-proceed
		}
	})
	t.Setenv("TMPDIR", temporary)
	var requests sync.WaitGroup
	for i := range 8 {
		requests.Go(func() { echo(t, s, fmt.Sprintf("192.0.2.%d:9", i), largeBody) })
	}
	<-first
	sitetest.Eventually(t, "the others wait", func() bool { return s.WaitingForMemory() == 7 })
	echo(t, s, "192.0.2.0:9", []byte("small"))
	if begun.Load() != 2 {
		t.Errorf("%d requests have begun", begun.Load())
	}
	close(proceed)
	requests.Wait()
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("the temporary files %v are left: %v", left, err)
	}
}

func TestMemoryIsSavedOnlyDuringALargeInput(t *testing.T) {
	var steps []string
	s := newEcho(t, server.Options{SaveMemory: func() func() {
		steps = append(steps, "save")
		return func() { steps = append(steps, "done") }
	}}, func() { steps = append(steps, "work") })
	echo(t, s, "192.0.2.1:9", []byte("small"))
	echo(t, s, "192.0.2.1:9", largeBody)
	if got := strings.Join(steps, " "); got != "work save work done" {
		t.Errorf("the steps are %q", got)
	}
}

// deafClient takes no reply until it is hung up on.
type deafClient struct {
	*httptest.ResponseRecorder
	to io.Writer
}

func (c deafClient) Write(content []byte) (int, error) { return c.to.Write(content) }

func TestSlowClientsKeepNobodyWaiting(t *testing.T) {
	s := newEcho(t, server.Options{}, func() {})
	var requests sync.WaitGroup
	defer requests.Wait()

	upload, uploader := io.Pipe()
	defer uploader.Close()
	requests.Go(func() { s.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("POST", "/echo", upload)) })
	_, err := uploader.Write(largeBody)
	must.Succeed(t, err)

	downloader, download := io.Pipe()
	defer downloader.Close()
	requests.Go(func() {
		s.ServeHTTP(deafClient{httptest.NewRecorder(), download}, httptest.NewRequest("POST", "/echo", bytes.NewReader(largeBody)))
	})
	_, err = downloader.Read(make([]byte, 1))
	must.Succeed(t, err)

	echo(t, s, "192.0.2.1:1234", largeBody) // the address of the other two
}

// hastyListener's connections run out of any time for writing at once.
type hastyListener struct{ net.Listener }

type hastyConn struct{ net.Conn }

func (l hastyListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return hastyConn{conn}, err
}

func (c hastyConn) SetWriteDeadline(deadline time.Time) error {
	if !deadline.IsZero() {
		deadline = time.Now()
	}
	return c.Conn.SetWriteDeadline(deadline)
}

func TestAClientThatDoesNotReadIsDropped(t *testing.T) {
	s, ended := newEcho(t, server.Options{}, func() {}), make(chan error, 1)
	s.Handle("GET /endless", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		var err error
		for err == nil {
			_, err = w.Write(largeBody)
		}
		ended <- err
	}))
	web := httptest.NewUnstartedServer(s)
	web.Listener = hastyListener{web.Listener}
	web.Start()
	defer web.Close()

	conn, err := net.Dial("tcp", web.Listener.Addr().String())
	must.Succeed(t, err)
	defer conn.Close()
	fmt.Fprint(conn, "GET /endless HTTP/1.1\r\nHost: localhost\r\n\r\n")
	sitetest.Eventually(t, "the handler ends", func() bool { return len(ended) > 0 })
	if err := <-ended; !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the reply ended with %v", err)
	}
}

func TestASocketThatOnlySendsExpelsAFlood(t *testing.T) {
	socket := sitetest.New(t).Guest().Dial("/events/socket")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go func() {
		for socket.Conn.Write(ctx, websocket.MessageText, []byte("{}")) == nil {
		}
	}()
	if status := socket.AwaitClose(); status != websocket.StatusPolicyViolation {
		t.Errorf("the socket closed with %v", status)
	}
}
