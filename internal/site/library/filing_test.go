package library

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// filed reads "red|black|date|event|round|result", of which the end may be left out.
func filed(text string) filing {
	f := strings.Split(text+"|||||", "|")
	result := xiangqi.RedWins
	if f[5] != "" {
		result = xiangqi.Result(f[5])
	}
	return filing{Red: f[0], Black: f[1], Date: parseDate(f[2]), Event: f[3], Round: f[4], Result: result}
}

func TestSameGame(t *testing.T) {
	const short, bookDraw, long = 8, 24, 80
	for _, test := range []struct {
		name  string
		plies int
		a, b  string
		same  bool
	}{
		{"simplified and traditional", short, "呂　欽|許銀川|1999.7.5", "吕钦|许银川|1999年7月5日", true},
		{"teams before the names", short, "廣東呂欽|上海 胡榮華", "呂欽|胡榮華|1999", true},
		{"Latin names in other orders", short, "Hu, Ronghua|LU QIN", "Rong-hua Hu|Lu, Q.", true},
		{"a copy without tags", short, "red-player|black-player|2020.1.1|Cup", "?|?", true},
		{"a copy without a result", short, "red-player|black-player", "red-player|black-player||||*", true},
		{"one day, the event reworded", short, "呂欽|許銀川|1999.7.5|怪坡杯", "呂欽|許銀川|19990705|冠軍總決賽", true},
		{"names in two scripts", long, "胡榮華|呂欽", "Hu Ronghua|Lu Qin", true},
		{"a misspelt name", long, "楊官璘|傅光明", "楊官麟|付光明", true},
		{"names cut short", long, "廣東東莞日報 呂|黑龍江名煙總彙||廣東東莞日報 呂欽 勝 黑龍江名煙總彙 聶鐵文", "呂欽|聶鐵文", true},
		{"a mistaken day and result", long, "呂欽|柳大華|1992.12.18", "呂欽|柳大華|92-12-12|||1/2-1/2", true},
		{"mistaken colours", long, "楊官璘|徐和良|1954.6", "徐和良|楊官璘|1954.6", true},

		{"other players", long, "胡榮華|楊官璘|1999.7.5|Cup", "呂欽|許銀川|1999.7.5|Cup", false},
		{"another opponent", long, "胡榮華|楊官璘|1999.7.5|Cup", "胡榮華|許銀川|1999.7.5|Cup", false},
		{"only surnames in common", long, "王天一|趙鑫鑫", "王斌|趙國榮", false},
		{"numbered handles", long, "player1|player2", "player3|player4", false},
		{"lettered handles", long, "Player A|Player B", "Player C|Player D", false},
		{"the same players years later", long, "呂欽|柳大華|1984.12.3|Cup", "呂欽|柳大華|1986.12.3|Cup", false},
		{"team-mates in another month", long, "廣東呂欽|上海胡榮華|1999.7.5", "廣東許銀川|上海孫勇徵|1999.8.5", false},
		{"team-mates on one day", bookDraw, "廣東呂欽|上海胡榮華|1999.7.5|Cup", "廣東許銀川|上海孫勇徵|1999.7.5|Cup", false},
		{"numbered Chinese handles", long, "红方棋手甲|黑方棋手1", "红方棋手乙|黑方棋手2", false},
		{"two rounds of a match", long, "呂欽|柳大華|1999.7.5|Cup|1", "呂欽|柳大華|1999.7.5|Cup|3", false},
		{"names in two scripts, in another month", long, "呂欽|柳大華|1999.7.5", "red-player|black-player|1999.8.9", false},
		{"names in two scripts, in a short game", short, "呂欽|柳大華", "red-player|black-player", false},
		{"a trap repeated next day", short, "red-player|black-player|2020.1.1", "red-player|black-player|2020.1.2", false},
		{"another round", short, "red-player|black-player|2020.1.1|Cup|1", "red-player|black-player|2020.1.1|Cup|第2轮", false},
		{"another result", short, "red-player|black-player", "red-player|black-player||||0-1", false},
		{"similar names in a short game", short, "王天一|趙鑫鑫", "王天二|趙鑫鑫", false},
	} {
		a, b := filed(test.a), filed(test.b)
		if sameGame(a, b, test.plies) != test.same || sameGame(b, a, test.plies) != test.same {
			t.Errorf("%s: want same = %v", test.name, test.same)
		}
	}
}

func TestANamelessCopyJoinsNoTwoGames(t *testing.T) {
	filings := []filing{filed("|"), filed("胡榮華|楊官璘")}
	if filed("呂欽|許銀川").isAmong(filings, 80) {
		t.Error("another pair's game was taken for a copy")
	}
}

func TestOnlyItsOwnRecordIsACopyOfASiteGame(t *testing.T) {
	site := filed("red-player||2026.3.4|Casual game")
	for text, want := range map[string]bool{
		"red-player|Guest|2026.3.4": true,
		"red-player|呂欽|2026.3.4":    false,
		"|":                         false,
		"red-player|Guest|2026.3.5": false,
	} {
		if got := filed(text).isDownloadOf(site); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
