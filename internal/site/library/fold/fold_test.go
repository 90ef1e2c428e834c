package fold

import "testing"

func TestSpellingsOfOneNameFoldAlike(t *testing.T) {
	for _, pair := range [][2]string{
		{"呂　欽", "吕钦"}, {"許銀川", "许银川"}, {"趙國榮", "赵国荣"}, {"於幼華", "于幼华"},
		{"孫勇徵", "孙勇征"}, {"陳寒峯", "陈寒峰"}, {"黃仕清", "黄仕清"}, {"臺灣", "台湾"},
		{"啓新", "启新"}, {"鍾", "钟"}, {"Lại Lý Huynh", "LAI LY-HUYNH"}, {"Đào", "dao"}, {"ＢＧＮ２００１", "bgn 2001"},
	} {
		if a, b := Text(pair[0]), Text(pair[1]); a != b || a == "" {
			t.Errorf("%s folds to %q, but %s to %q", pair[0], a, pair[1], b)
		}
	}
}

func TestDifferentNamesStayApart(t *testing.T) {
	for _, pair := range [][2]string{{"王", "汪"}, {"于", "余"}, {"张", "章"}, {"red1", "red2"}} {
		if Text(pair[0]) == Text(pair[1]) {
			t.Errorf("%s and %s fold alike", pair[0], pair[1])
		}
	}
}
