package classapi

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// ClassSummary is what a pupil may know of a class.
type ClassSummary struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Coach        string `json:"coach"`
	StrangerChat bool   `json:"strangerChat" doc:"Pupils may chat with people outside their classes"`
}

// JoinedClass is a class for one of its pupils.
type JoinedClass struct {
	ClassSummary
	PupilName string `json:"pupilName" doc:"The name under which the coach sees my work"`
}

// CoachedClass is a class for its coach.
type CoachedClass struct {
	ClassSummary
	Code       string `json:"code,omitempty" doc:"Absent while nobody can join by code"`
	PupilCount int    `json:"pupilCount"`
}

// MyClasses are the visitor's classes.
type MyClasses struct {
	Joined  []JoinedClass  `json:"joined" doc:"As a pupil"`
	Coached []CoachedClass `json:"coached"`
}

// ClassDetails is a class with its pupils and homework.
type ClassDetails struct {
	CoachedClass
	Pupils   []ClassPupil    `json:"pupils"`
	Homework []ClassHomework `json:"homework" doc:"The latest due date first"`
}

// ClassPupil is a pupil for their coach.
type ClassPupil struct {
	ID       int64     `json:"id"`
	Name     string    `json:"name"`
	Account  string    `json:"account,omitempty" doc:"Absent for a guest"`
	Carded   bool      `json:"carded" doc:"The coach may replace their sign-in card"`
	JoinedAt time.Time `json:"joinedAt"`
}

// ClassRequest opens a class.
type ClassRequest struct {
	Name         string `json:"name" doc:"Up to 60 characters"`
	StrangerChat *bool  `json:"strangerChat,omitempty" doc:"False stops pupils' chat with people outside their classes. The default is true"`
}

// ClassChange changes the settings that it names.
type ClassChange struct {
	Name         *string `json:"name,omitempty"`
	StrangerChat *bool   `json:"strangerChat,omitempty"`
}

type classInput struct {
	ClassPath
	Language string `query:"lang"`
}

type changeInput struct {
	ClassPath
	Body ClassChange
}

type pupilInput struct {
	ClassPath
	Pupil int64 `path:"pupil"`
}

type classReply = server.Reply[CoachedClass]

func (a *area) mountClasses() {
	const one = "/classes/{id}"
	server.Operation(a.Server, a.reading(server.Get("/classes", "list-classes", "List my classes")), a.listClasses)
	server.Operation(a.Server, a.writing(server.Created(server.Post("/classes", "open-class", "Open a class as its coach"))), a.openClass)
	server.Operation(a.Server, a.reading(server.Get(one, "get-class", "Get a class that I coach")), a.getClass)
	server.Operation(a.Server, a.writing(server.Post(one, "change-class", "Change a class's name or chat")), a.changeClass)
	server.Operation(a.Server, a.writing(server.Delete(one, "delete-class", "Delete a class, with its homework")), a.deleteClass)
	server.Operation(a.Server, a.writing(server.Post(one+"/code", "renew-class-code", "Give a class a new code")),
		a.codeHandler((*class.Coach).RenewCode))
	server.Operation(a.Server, a.writing(server.Delete(one+"/code", "close-class-code", "Let nobody join by code")),
		a.codeHandler((*class.Coach).CloseCode))
	server.Operation(a.Server, a.writing(server.Delete(one+"/pupils/{pupil}", "remove-pupil", "Remove a pupil")), a.removePupil)
}

func viewSummary(c class.Class) ClassSummary {
	return ClassSummary{ID: c.ID, Name: c.Name, Coach: c.CoachName, StrangerChat: c.StrangerChat}
}

func viewJoined(m class.Membership) JoinedClass {
	return JoinedClass{ClassSummary: viewSummary(m.Class), PupilName: m.PupilName}
}

func viewCoached(c class.Class) CoachedClass {
	return CoachedClass{ClassSummary: viewSummary(c), Code: c.Code, PupilCount: c.Pupils}
}

// CodeHalves cuts the code in two, which is easier to copy.
func (c CoachedClass) CodeHalves() []string {
	return []string{c.Code[:len(c.Code)/2], c.Code[len(c.Code)/2:]}
}

func viewPupil(p class.Pupil) ClassPupil {
	return ClassPupil{ID: p.ID, Name: p.Name, Account: p.Account, Carded: p.Carded, JoinedAt: p.JoinedAt}
}

func (a *area) listClasses(ctx context.Context, _ *struct{}) (*server.Reply[MyClasses], error) {
	return server.ReplyWith(a.myClasses(ctx))
}

func (a *area) myClasses(ctx context.Context) (MyClasses, error) {
	user := server.VisitorFrom(ctx).UserID()
	joined, err := a.Classes.JoinedBy(ctx, user)
	if err != nil {
		return MyClasses{}, err
	}
	coached, err := a.Classes.CoachedBy(ctx, user)
	return MyClasses{Joined: viewAll(joined, viewJoined), Coached: viewAll(coached, viewCoached)}, err
}

func (a *area) openClass(ctx context.Context, input *struct{ Body ClassRequest }) (*classReply, error) {
	settings := class.Settings{Name: input.Body.Name, StrangerChat: input.Body.StrangerChat == nil || *input.Body.StrangerChat}
	opened, err := a.Classes.Open(ctx, server.VisitorFrom(ctx).User, settings)
	return server.ReplyWith(viewCoached(opened), err)
}

func (a *area) getClass(ctx context.Context, input *classInput) (*server.Reply[ClassDetails], error) {
	coach, err := a.asCoach(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	return server.ReplyWith(a.details(ctx, coach))
}

func (a *area) details(ctx context.Context, coach *class.Coach) (ClassDetails, error) {
	language := server.VisitorFrom(ctx).Text
	pupils, err := coach.Roster(ctx, language.Tag)
	if err != nil {
		return ClassDetails{}, err
	}
	assignments, err := coach.Assignments(ctx, pupils)
	homework := viewAll(assignments, func(each class.Assignment) ClassHomework { return a.viewForCoach(language, each) })
	return ClassDetails{CoachedClass: viewCoached(coach.Class), Pupils: viewAll(pupils, viewPupil), Homework: homework}, err
}

func (a *area) changeClass(ctx context.Context, input *changeInput) (*classReply, error) {
	coach, err := a.asCoach(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	settings := coach.Settings
	if input.Body.Name != nil {
		settings.Name = *input.Body.Name
	}
	if input.Body.StrangerChat != nil {
		settings.StrangerChat = *input.Body.StrangerChat
	}
	err = coach.Change(ctx, settings)
	return server.ReplyWith(viewCoached(coach.Class), err)
}

func (a *area) deleteClass(ctx context.Context, input *ClassPath) (*struct{}, error) {
	coach, err := a.asCoach(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	return nil, coach.Delete(ctx)
}

func (a *area) codeHandler(change func(*class.Coach, context.Context) error) func(context.Context, *ClassPath) (*classReply, error) {
	return func(ctx context.Context, input *ClassPath) (*classReply, error) {
		coach, err := a.asCoach(ctx, input.ID)
		if err != nil {
			return nil, err
		}
		err = change(coach, ctx)
		return server.ReplyWith(viewCoached(coach.Class), err)
	}
}

func (a *area) removePupil(ctx context.Context, input *pupilInput) (*struct{}, error) {
	coach, err := a.asCoach(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	return nil, coach.Remove(ctx, input.Pupil)
}
