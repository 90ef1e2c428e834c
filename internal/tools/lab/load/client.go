package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"
)

const apiRoot = "/api/v1"

type object = map[string]any

// client is one player.
type client struct {
	web   *http.Client
	nodes []string
	node  int // the one in use; a failure moves on to the next
	token string
	name  string // empty for a guest
}

func (c *client) address(path string) string {
	return c.nodes[c.node%len(c.nodes)] + path
}

// call makes a request, which is a POST if it has a body, and decodes the reply.
func (c *client) call(ctx context.Context, path string, body, reply any) error {
	if body == nil {
		return c.send(ctx, http.MethodGet, path, nil, reply)
	}
	return c.send(ctx, http.MethodPost, path, body, reply)
}

func (c *client) send(ctx context.Context, method, path string, body, reply any) error {
	var content []byte
	if body != nil {
		content, _ = json.Marshal(body) // our own maps always encode
	}
	content, err := c.fetch(ctx, method, apiRoot+path, content)
	if err != nil || reply == nil {
		return err
	}
	return json.Unmarshal(content, reply)
}

// fetch takes any path of the site, and returns the reply as it is.
func (c *client) fetch(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.address(path), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := c.web.Do(request)
	if err != nil {
		c.node++
		return nil, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusBadRequest {
		err = &refusal{path: path, status: response.StatusCode, problem: string(content)}
	}
	return content, err
}

// refusal is an answer with an error status.
type refusal struct {
	path    string
	status  int
	problem string
}

func (r *refusal) Error() string {
	return fmt.Sprintf("%s: status %d: %s", r.path, r.status, r.problem)
}

// news is what a socket has heard: a game's number of moves, or an error.
type news struct {
	side int
	ply  int
	at   time.Time
	err  error
}

func (c *client) dial(ctx context.Context, path string) (*websocket.Conn, error) {
	conn, _, err := websocket.Dial(ctx, c.address(apiRoot+path), &websocket.DialOptions{
		HTTPClient: c.web,
		HTTPHeader: http.Header{"Authorization": {"Bearer " + c.token}},
	})
	if err != nil {
		c.node++
		return nil, err
	}
	conn.SetReadLimit(1 << 20)
	return conn, nil
}

// connect opens the game's socket and passes on what it hears until it closes.
func (c *client) connect(ctx context.Context, game string, side int, heard chan<- news) (*websocket.Conn, error) {
	conn, err := c.dial(ctx, "/games/"+game+"/socket")
	if err != nil {
		return nil, err
	}
	go func() {
		var buffer bytes.Buffer
		for {
			ply, err := readPly(conn, &buffer)
			select {
			case heard <- news{side: side, ply: ply, at: time.Now(), err: err}:
			case <-ctx.Done():
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return conn, nil
}

// readPly waits for an update. It picks out one field and decodes nothing else,
// to leave the processors to the server.
func readPly(conn *websocket.Conn, buffer *bytes.Buffer) (int, error) {
	for {
		_, reader, err := conn.Reader(context.Background())
		if err != nil {
			return 0, err
		}
		buffer.Reset()
		if _, err := buffer.ReadFrom(reader); err != nil {
			return 0, err
		}
		message := buffer.Bytes()
		if bytes.HasPrefix(message, []byte(`{"type":"problem"`)) {
			return 0, fmt.Errorf("a move was refused: %s", message)
		}
		if bytes.HasPrefix(message, []byte(`{"type":"update"`)) {
			_, rest, _ := bytes.Cut(message, []byte(`"ply":`))
			number, _, _ := bytes.Cut(rest, []byte(","))
			return strconv.Atoi(string(number))
		}
	}
}
