package draft

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// spellings lists each known tag: its PGN name, its Chinese label if it has
// one, then the names that other formats and languages give it.
var spellings = [][]string{
	{"Title", "标题", "標題", "棋局标题", "棋局標題", "タイトル", "tiêuđề", "pealkiri"},
	{"Event", "赛事", "賽事", "赛事名称", "比赛", "比賽", "比赛名称", "contest", "tournament", "大会", "棋戦", "giải", "giảiđấu", "turniir", "võistlus"},
	{"Site", "地点", "地點", "比赛地点", "place", "場所", "địađiểm", "koht"},
	{"Date", "日期", "比赛日期", "比賽日期", "时间", "時間", "日付", "対局日", "ngày", "kuupäev"},
	{"Round", "轮次", "輪次", "vòng", "voor"},
	{"Group", "组别", "組別"},
	{"Table", "台次", "臺次"},
	{"Red", "红方", "紅方", "红方棋手", "红棋", "紅棋", "white", "红", "紅", "赤", "赤方", "先手", "đỏ", "bênđỏ", "trắng", "bêntrắng", "đitiên", "punane", "punased", "redplayer"},
	{"RedName", "红方姓名", "紅方姓名"},
	{"RedTeam", "红队", "紅隊", "红方团体", "紅方團體", "红方单位", "whiteteam"},
	{"RedElo", "红等级分", "红方等级分", "紅等級分", "whiteelo", "redrating"},
	{"RedTime", "红方用时", "紅方用時"},
	{"Black", "黑方", "黒方", "黑方棋手", "黑棋", "黑", "黒", "後手", "后手", "đen", "bênđen", "đihậu", "must", "mustad", "blackplayer"},
	{"BlackName", "黑方姓名"},
	{"BlackTeam", "黑队", "黑隊", "黑方团体", "黑方團體", "黑方单位"},
	{"BlackElo", "黑等级分", "黑方等级分", "黑等級分", "blackrating"},
	{"BlackTime", "黑方用时", "黑方用時"},
	{"TimeControl", "时间规则", "時間規則", "用时规则", "timerule"},
	{"ECCO"},
	{"Opening", "布局", "佈局", "开局", "開局", "open"},
	{"Variation", "变例", "變例"},
	{"Termination", "结束方式", "結束方式", "endtype", "resulttype"},
	{"Annotator", "解说", "解說", "评注", "評註", "讲评", "commentator", "remark"},
	{"Author", "作者", "录入", "錄入", "creator"},
	{"Arbiter", "裁判", "referee", "judge"},
	{"Recorder", "记录", "記錄", "record"},
	{"Category", "分类", "分類", "class"},
	{"EventType", "赛事类型", "賽事類型", "contesttype"},
	{"RecordType", "棋谱类型", "棋局类型", "棋譜類型", "棋局類型"},
	{"GameType", "对局种类", "棋局性质", "棋局性質", "recordkind"},
	{"Source", "来源", "來源", "来源网站", "來源網站", "refer"},
	{"Owner", "棋谱主人", "棋譜主人"},
	{"DateCreated", "创建日期"},
	{"DateModified", "修改日期"},
	{"Price", "棋谱价值"},
	{"Hits", "浏览次数"},
	{"Result", "结果", "結果", "比赛结果", "比賽結果", "对局结果", "棋局结果", "勝敗", "kếtquả", "tulemus"},
	{"FEN", "FEN", "局面", "初始局面", "fen串"},
	{"Format", "Format", "notation"},
	{"Game"}, {"Variant"}, {"SetUp"},
}

var known = func() map[string][]string {
	index := map[string][]string{}
	for _, names := range spellings {
		for _, name := range names {
			index[name], index[strings.ToLower(name)] = names, names
		}
	}
	return index
}()

// TagName returns the PGN name of a field, and whether it is a known one.
func TagName(name string) (string, bool) {
	names, ok := known[name]
	if !ok {
		name = halfwidth.Trim(halfwidth.String(norm.NFC.String(name)))
		if names, ok = known[strings.ToLower(strings.ReplaceAll(name, " ", ""))]; !ok {
			return name, false
		}
	}
	return names[0], true
}

// ChineseLabel returns the label of a tag in a Chinese move list.
func ChineseLabel(name string) string {
	if names := known[name]; len(names) > 1 {
		return names[1]
	}
	return name
}

// otherGames are variants whose moves could pass for xiangqi.
var otherGames = []string{"chess", "chess960", "janggi", "shogi", "minixiangqi", "manchu", "jieqi", "banqi"}

// SetTag takes one header field, whatever the format calls it.
func (d *Draft) SetTag(line int, name, value string) {
	value = OneLine(value)
	if value == "" {
		return
	}
	switch name, _ = TagName(name); name {
	case "FEN":
		d.setFEN(line, value)
	case "Result":
		result, ok := ParseResult(value)
		if !ok {
			d.Warnf(line, fault.BadResult, "the result %q is not understood, and is taken as unknown", Excerpt(value))
		}
		d.Game.Result = result
	case "Format":
		d.Notation = strings.ToLower(halfwidth.String(value))
	case "Game", "Variant":
		folded := strings.ToLower(halfwidth.String(value))
		if name == "Variant" && slices.Contains(otherGames, folded) {
			d.Refuse(line, fault.OtherGame.Errorf("the game is %s, not xiangqi", folded))
		} else if folded != "chinese chess" && folded != "xiangqi" {
			d.addTag(line, name, value)
		}
	case "SetUp", "":
	default:
		d.addTag(line, name, value)
	}
}

func (d *Draft) addTag(line int, name, value string) {
	if len(d.Game.Tags) == MaxTags {
		d.Refuse(line, ErrTooManyTags)
		return
	}
	if d.Game.Tags == nil {
		d.Game.Tags = make(record.Tags, 0, 8)
	}
	d.Game.Tags = append(d.Game.Tags, record.Tag{Name: name, Value: value})
}

// OneLine returns text as a tag is kept: trimmed, with no control characters
// or no-break spaces.
func OneLine(text string) string {
	return halfwidth.Trim(strings.Map(func(r rune) rune {
		if r < ' ' || r == '\u00A0' {
			return ' '
		}
		return r
	}, text))
}

func (d *Draft) setFEN(line int, fen string) {
	d.HasFEN = true
	if fen == xiangqi.StartFEN {
		d.Game.Start = standardStart
		return
	}
	if len(fen) > maxFENBytes {
		d.Refuse(line, errLongFEN)
		return
	}
	fen = strings.Join(strings.Fields(halfwidth.String(fen)), " ")
	placement, rest, _ := strings.Cut(fen, " ")
	// Only the standard start can be recognised when its letter case is lost.
	if start, _, _ := strings.Cut(xiangqi.StartFEN, " "); strings.EqualFold(placement, start) {
		placement = start
	}
	fen = strings.TrimSpace(placement + " " + strings.ToLower(rest))

	setup, err := xiangqi.ParseSetup(fen)
	if strings.Contains(fen, " moves") {
		var pos xiangqi.Position
		if pos, err = xiangqi.ParseFEN(fen); err == nil {
			setup = pos.Setup()
		}
	}
	if err != nil {
		d.Refuse(line, err)
		return
	}
	d.Game.Start = setup
}
