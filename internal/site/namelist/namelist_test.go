package namelist

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestListsAsPeoplePasteThem(t *testing.T) {
	for _, test := range []struct{ about, text, want string }{
		{"a column", "\ufeffRed Fox\r\n\r\n  红\u3000马 \r\nPha\u0301o Đầu\r\n", "1:Red Fox|3:红 马|4:Pháo Đầu"},
		{"numbers and bullets", "1. Fox\n2) Owl\n3、红马\n（4）黑炮\n- Elk\n• Yak\n7.\n-----", "1:Fox|2:Owl|3:红马|4:黑炮|5:Elk|6:Yak"},
		{"counting without stops", "1 Fox\n2 Owl", "1:Fox|2:Owl"},
		{"numbers that belong to names", "7 Stars\nPupil 101\nPupil 102", "1:7 Stars|2:Pupil 101|3:Pupil 102"},
		{"one line", "Fox, Red Owl,Elk,", "1:Fox|1:Red Owl|1:Elk"},
		{"one line in Chinese", "红马、黑炮，小卒", "1:红马|1:黑炮|1:小卒"},
		{"several such lines", "红马、黑炮\n小卒", "1:红马|1:黑炮|2:小卒"},
		{"one row", "1\tFox\t1500", "1:Fox=1500"},
		{"tabs", "1\tFox\t1,500\n2\tOwl\t\n3\tElk\t9\t1620.5", "1:Fox=1500|2:Owl|3:Elk=1621"},
		{"semicolons", "Fox;1500,4\nOwl;１６００", "1:Fox=1500|2:Owl=1600"},
		{"quotes", "\"Fox, Red\",1500\n\"Owl \"\"Hoot\"\"\",900", `1:Fox, Red=1500|2:Owl "Hoot"=900`},
		{"a stray quote", "\"Hoot\" Owl\nFox", `1:"Hoot" Owl|2:Fox`},
		{"surnames first", "Fox, Red\nOwl, Grey, 1500", "1:Fox, Red|2:Owl, Grey=1500"},
		{"ratings after a space", "Fox 1500\nRed Owl - 900\nElk", "1:Fox=1500|2:Red Owl=900|3:Elk"},
		{"ratings typed in several ways", "Fox 1500\nOwl, 1620\nPlayer 1\nElk\nYak", "1:Fox=1500|2:Owl=1620|3:Player 1|4:Elk|5:Yak"},
		{"ratings for a few", "Fox 1500\nOwl\nElk\nYak 900\nMink", "1:Fox=1500|2:Owl|3:Elk|4:Yak=900|5:Mink"},
		{"ratings with no space", "红马1700\n黑炮：１６００\nきつね900\nfox1990", "1:红马=1700|2:黑炮=1600|3:きつね=900|4:fox1990"},
		{"a lone name with digits", "Fox 1500", "1:Fox 1500"},
		{"one such name among others", "Room 101\nOwl", "1:Room 101|2:Owl"},
		{"numbered names among ratings", "Pupil 101\nPupil 102\nFox 1500\nOwl 900", "1:Pupil 101|2:Pupil 102|3:Fox=1500|4:Owl=900"},
		{"ratings in brackets", "Fox (1500)\nOwl (2)", "1:Fox=1500|2:Owl (2)"},
		{"a heading of one word", "Name:\nFox\nOwl", "2:Fox|3:Owl"},
		{"a title and a heading", "Spring cup,,\n\nClub,Rating,NAME\nHill,1500,Fox\nDale,unrated,Owl\n,,", "4:Fox=1500|5:Owl"},
		{"a cell of two lines", "姓名\t备注\t等级分\n红马\t\"a\nb\"\t2100\n黑炮\t\t-", "2:红马=2100|4:黑炮"},
		{"names in two columns", "STT\tHọ\tTên\n1\tPháo\tĐầu\n2\t红\t马\n3\t\t", "2:Pháo Đầu|3:红马"},
		{"a list in a message", "Who is coming:\n```text\nFox\nOwl\n```", "3:Fox|4:Owl"},
		{"a chain of sign-ups", "#接龙\n周五比赛\n\n1. 红马\n2. 黑炮", "4:红马|5:黑炮"},
		{"a title and no heading", "Spring cup\n\nFox\t1500\nOwl\tn/a", "3:Fox=1500|4:Owl"},
		{"a first name with no rating", "Elk\nFox\t1500\nOwl\t900", "1:Elk|2:Fox=1500|3:Owl=900"},
		{"the same name twice", "Fox\nFox", "1:Fox|2:Fox"},
	} {
		entries, err := Read(test.text, 10)
		var got []string
		for _, entry := range entries {
			got = append(got, strings.TrimSuffix(fmt.Sprintf("%d:%s=%d", entry.Line, entry.Name, entry.Rating), "=0"))
		}
		if err != nil || strings.Join(got, "|") != test.want {
			t.Errorf("%s: got %q, %v; want %s", test.about, got, err, test.want)
		}
	}
}

func TestRefusalsNameTheLine(t *testing.T) {
	for text, want := range map[string]Error{
		" \n\t\n":                          {Reason: Empty},
		"Name\n":                           {Reason: Empty},
		"A\nB\n\nC\nD":                     {Reason: TooMany, Line: 5, Limit: 3},
		"Fox\t1500\n\t1600":                {Reason: NoName, Line: 2, Text: "1600"},
		"Fox\nOwl\tHill":                   {Reason: Ambiguous, Line: 2, Text: "Owl, Hill"},
		"Fox, Owl, Elk\nYak":               {Reason: Ambiguous, Line: 1, Text: "Fox, Owl, Elk"},
		"Name,Rating\nFox, Red,1500":       {Reason: Ambiguous, Line: 2, Text: "Fox, Red, 1500"},
		"Fox,1500\nOwl,15000":              {Reason: BadRating, Line: 2, Text: "15000", Limit: 4000},
		"Name;Elo\nFox;15OO":               {Reason: BadRating, Line: 2, Text: "15OO", Limit: 4000},
		"Fox\n" + strings.Repeat("马", 101): {Reason: LongName, Line: 2, Text: strings.Repeat("马", 40) + "…", Limit: 100},
	} {
		_, err := Read(text, 3)
		if got, ok := errors.AsType[*Error](err); !ok || *got != want {
			t.Errorf("%q: got %#v, want %#v", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("No\tName\tElo\n1\t\"Fox\"\t1,500\n")
	f.Add("1 Fox, Red (1500)\n2 红马、黑炮;\"")
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := Read(text, 5)
		if (err == nil) != (len(entries) > 0) || len(entries) > 5 {
			t.Fatalf("got %v, %v", entries, err)
		}
		for _, entry := range entries {
			if entry.Name == "" || entry.Line < 1 || entry.Rating < 0 || entry.Rating > maxRating {
				t.Fatalf("got %+v", entry)
			}
		}
	})
}
