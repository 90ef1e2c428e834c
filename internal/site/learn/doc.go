// Package learn holds what the rules page and the lessons show: positions and
// goals. It states no moves or answers of its own. Package xiangqi supplies
// them, so the teaching cannot disagree with the game. The course is a source of
// package exercise, which keeps the learners' attempts.
package learn
