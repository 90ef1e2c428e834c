package role_test

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func addMember(t *testing.T, db *store.DB, name string, admin bool) (user *store.User) {
	must.Succeed(t, db.Write(t.Context(), func(tx *store.Tx) (err error) {
		if user, err = tx.CreateUser(t.Context(), time.Now()); err != nil {
			return err
		}
		user.Name, user.Admin = name, admin
		return tx.UpdateUser(t.Context(), user)
	}))
	return user
}

func TestWhoIsInChargeOfEachScope(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		check := func(who string, person role.Person, site, library bool) {
			t.Helper()
			for scope, want := range map[role.Scope]bool{role.Site{}: site, role.Library{}: library} {
				if got, err := role.InCharge(t.Context(), db, person, scope); err != nil || got != want {
					t.Errorf("%s in charge of %T: %v, %v; want %v", who, scope, got, err, want)
				}
			}
		}
		member := addMember(t, db, "member", false)
		check("a stranger", role.Person{}, false, false)
		check("a member", role.Person{User: member}, false, false)
		check("the host of a site with no organiser", role.Person{Local: true}, false, true)

		organiser := addMember(t, db, "organiser", true)
		check("an organiser", role.Person{User: organiser}, true, true)
		check("a member at the organiser's computer", role.Person{User: member, Local: true}, false, false)
	})
}
