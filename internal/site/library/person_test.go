package library

import (
	"strings"
	"testing"
)

func TestPersonIn(t *testing.T) {
	// Each line is one person: the name that is shown, and then other tags that mean the same.
	people := []string{
		"呂欽|吕钦|廣東呂欽|廣東呂  欽|广东　吕　钦|呂 欽|呂欽(8段)|呂欽（特級大師）|(廣東呂欽)|南方隊呂欽|中國-廣東 呂欽|廣東某酒業 呂欽",
		"小呂欽|小呂欽(8弦)",
		"呂欽、郭莉萍|呂欽+郭莉萍",
		"郭莉萍呂欽",
		"許銀川 呂欽",
		"張強|黑龍江張強|北  京 張  強|中國張強(5r)|張強（中國澳",
		"江張強",
		"李群|南京李群|江蘇棋院李群",
		"李群英|南京李群英",
		"李來群|盤錦李來群|第５５局 華東李來群",
		"歐陽琦琳|上海歐陽琦琳|上海 歐陽琦琳",
		"山崎秀夫|山崎 秀夫|日本 山崎秀夫",
		"田中秀夫", "橫山榮一|日本 橫山榮一",
		"山本 高明|山本高明", "長谷川 高明|長谷川高明", "中山太郎|中山 太郎",
		"金松|某某隊 金松|遼寧某酒業金松|金\u200b松|\u91d1\u00a0松",
		"廣東惠州華軒隊",
		"廣東惠州華軒 許", "華軒許",
		"歐陽文|歐陽 文|廣東歐陽 文",
		"廈門港務控股 鄭",
		"廈門港務地產 鄭",
		"S.HUBER|德國 S.Huber",
		"Lại Lý Huynh|LAI LY HUYNH|越南 Lai Ly-huynh|Lại Lý Huynh (Bình Dương)",
		"Lai Ly",
		"棋手甲", "棋手乙", "學員(1)", "學員(2)", "red-player", "red-player2",
	}
	owners := map[string]string{}
	for _, line := range people {
		tags := strings.Split(line, "|")
		want := personIn(tags[0])
		if want.name != tags[0] || owners[want.key] != "" {
			t.Errorf("%s is shown as %s, and mistaken for %q", tags[0], want.name, owners[want.key])
		}
		owners[want.key] = tags[0]
		for _, tag := range tags[1:] {
			if got := personIn(tag); got.key != want.key || personIn(got.name).key != want.key {
				t.Errorf("%s is taken for %s, not %s", tag, got.name, want.name)
			}
		}
	}
	for _, tag := range []string{"", " ", "?", "NN", "红方", "()", "\xff", "？(8段)"} {
		if got := personIn(tag); got != (person{}) {
			t.Errorf("%q is taken for %+v", tag, got)
		}
	}
}
