package curriculum

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

func tacticChapters() []Chapter {
	return []Chapter{
		chapter("fork", xiangqi.Horse,
			gain("horse", "Ke0 Ae1 Af0 Be2 Nb6 Pi3 ke9 ad9 af9 be7 bg9 ra7 pi6", "b6c8 e9e8 c8a7"),
		),
	}
}
