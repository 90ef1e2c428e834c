package i18n

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// MoveClass names the class of a move in a repetition: "Mate threat".
func (l *Language) MoveClass(class xiangqi.MoveClass) string {
	return l.T("arbiter.class." + string(class))
}

// Threat says in a sentence what a move of a repetition threatens.
func (l *Language) Threat(move xiangqi.ClassedMove) string {
	if move.Class != xiangqi.ChaseMove {
		return l.T("arbiter.threat." + string(move.Class))
	}
	if move.Joint {
		return l.T("arbiter.threat.joint", "Victim", l.Placed(move.Victim))
	}
	return l.T("arbiter.threat.chase", "Victim", l.Placed(move.Victim))
}
