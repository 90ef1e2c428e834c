package server

import "strconv"

// Paging chooses a page of a list that runs from the newest to the oldest.
type Paging struct {
	Before string `query:"before" pattern:"^[0-9]{1,18}$" doc:"The next of the previous page"`
	Limit  int    `query:"limit" minimum:"1" maximum:"200" default:"30"`
}

// Cursor returns Before as a number, which is 0 for the first page.
func (p Paging) Cursor() int64 {
	cursor, _ := strconv.ParseInt(p.Before, 10, 64)
	return cursor
}

// NextPage is the part of a reply that leads to the following page.
type NextPage struct {
	// A string, since JavaScript's numbers cannot hold every cursor.
	Next string `json:"next,omitempty" doc:"Pass it as before to get the next page. Absent on the last"`
}

// PageAt leads to the page before a cursor, or with 0 to none.
func PageAt(cursor int64) NextPage {
	if cursor == 0 {
		return NextPage{}
	}
	return NextPage{Next: strconv.FormatInt(cursor, 10)}
}
