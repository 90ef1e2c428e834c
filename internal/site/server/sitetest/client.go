package sitetest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
)

// patience is how long anything may take before a test fails.
const patience = 60 * time.Second

// Object is a JSON object written in place.
type Object = map[string]any

// Client makes requests, and fails the test if one gets no answer. A path is
// relative to /api/v1 unless it is a whole URL.
type Client struct {
	URL    string
	Token  string
	Header http.Header // sent with every request

	t testing.TB
}

// NewClient returns a client with no identity for the site at url.
func NewClient(t testing.TB, url string) *Client {
	return &Client{URL: url, Header: http.Header{}, t: t}
}

// AsGuest gives the client a new guest's token.
func (c *Client) AsGuest() *Client {
	c.t.Helper()
	var guest server.Guest
	c.Post("/guests", Object{}).Into(&guest)
	c.Token = guest.Token
	return c
}

// At returns the same user as a client of another node.
func (c *Client) At(url string) *Client {
	return &Client{URL: url, Token: c.Token, Header: c.Header.Clone(), t: c.t}
}

// Get makes a GET request.
func (c *Client) Get(path string) *Response {
	c.t.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Post makes a POST request.
func (c *Client) Post(path string, body any) *Response {
	c.t.Helper()
	return c.Do(http.MethodPost, path, body)
}

// Do makes a request. A body of []byte is sent as it is, and any other as JSON.
func (c *Client) Do(method, path string, body any) *Response {
	c.t.Helper()
	content, raw := body.([]byte)
	if body != nil && !raw {
		var err error
		if content, err = json.Marshal(body); err != nil {
			c.t.Fatal(err)
		}
	}
	request, err := http.NewRequest(method, c.address(path), bytes.NewReader(content))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header = c.header()
	if body != nil && request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	answer, err := (&http.Client{Timeout: patience}).Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer answer.Body.Close()
	response := &Response{Status: answer.StatusCode, Header: answer.Header, t: c.t, request: method + " " + path}
	if response.Body, err = io.ReadAll(answer.Body); err != nil {
		c.t.Fatal(err)
	}
	return response
}

func (c *Client) address(path string) string {
	if strings.HasPrefix(path, "http") {
		return path
	}
	return c.URL + "/api/v1" + path
}

func (c *Client) header() http.Header {
	header := c.Header.Clone()
	if c.Token != "" {
		header.Set("Authorization", "Bearer "+c.Token)
	}
	return header
}

// Response is a complete answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte

	t       testing.TB
	request string
}

// OK fails the test unless the request succeeded.
func (r *Response) OK() *Response {
	r.t.Helper()
	if r.Status/100 != 2 {
		r.t.Fatalf("%s: status %d: %s", r.request, r.Status, r.Body)
	}
	return r
}

// Into decodes the body of a request that must have succeeded.
func (r *Response) Into(value any) {
	r.t.Helper()
	if err := json.Unmarshal(r.OK().Body, value); err != nil {
		r.t.Fatalf("%s: %v: %s", r.request, err, r.Body)
	}
}

// Game decodes a game.
func (r *Response) Game() (view gameapi.GameView) {
	r.t.Helper()
	r.Into(&view)
	return view
}

// Refused fails the test unless the answer is a translated problem document with
// that status and code.
func (r *Response) Refused(status int, code string) (problem server.Problem) {
	r.t.Helper()
	err := json.Unmarshal(r.Body, &problem)
	if err != nil || r.Status != status || problem.Status != status || problem.Code != code {
		r.t.Fatalf("%s: got status %d: %s\nwant status %d and code %q", r.request, r.Status, r.Body, status, code)
	}
	if kind := r.Header.Get("Content-Type"); kind != "application/problem+json" {
		r.t.Errorf("%s: the problem's content type is %q", r.request, kind)
	}
	if problem.Detail == "" || strings.HasSuffix(problem.Detail, "."+code) {
		r.t.Errorf("%s: the problem's detail %q is no message", r.request, problem.Detail)
	}
	return problem
}

// StartGame has red create a game against a friend, with any further settings,
// and black join it. It returns the game's path.
func StartGame(red, black *Client, settings Object) string {
	red.t.Helper()
	request := Object{"opponent": "friend", "side": "red"}
	for name, value := range settings {
		request[name] = value
	}
	path := "/games/" + red.Post("/games", request).Game().ID
	black.Post(path+"/join", Object{}).OK()
	return path
}

// Play has each side play its share of the space-separated moves, and returns
// the game as the last mover sees it.
func Play(path string, red, black *Client, moves string) gameapi.GameView {
	red.t.Helper()
	view := red.Get(path).Game()
	for move := range strings.FieldsSeq(moves) {
		mover := red
		if view.Turn == "black" {
			mover = black
		}
		view = mover.Post(path+"/moves", Object{"ply": view.Ply, "move": move}).Game()
	}
	return view
}
