package tablebase

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// MaxOrders is how many classes may be on order at once.
	MaxOrders = 100

	standardOrder = "standard"
	ordersLock    = "endgame orders"
)

// The refusals of an order, beside a [*Failure].
var (
	ErrOff           = errors.New("the site has no folder for endgame tables")
	ErrTooManyOrders = fmt.Errorf("more than %d classes are on order", MaxOrders)
)

// Organiser is whoever changes the orders. Each change is logged in its own transaction.
type Organiser interface {
	LogTables(ctx context.Context, tx *store.Tx, action, class string) error
}

// An order asks every node for a class, or for the standard set.
type order struct {
	name                 string
	version, withdrawnAt int64
}

func (o order) isStandard() bool { return o.name == standardOrder }

func (o order) class() (material.Class, bool) {
	class, err := material.Parse(o.name)
	return class, err == nil
}

func standingClasses(orders []order) (classes []material.Class) {
	for _, each := range orders {
		if class, ok := each.class(); ok && each.withdrawnAt == 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

// Estimate returns what this node would have to build for a class. If that will
// not fit, it returns a [*Failure] too.
func (s *Service) Estimate(class material.Class) (plan endgame.Plan, err error) {
	if !s.IsOn() {
		return plan, ErrOff
	}
	for _, needed := range material.WithSuccessors(class) {
		if s.tables.Has(needed) {
			plan.Ready++
		} else {
			plan.Steps = append(plan.Steps, s.stepOf(needed))
		}
	}
	if failure := s.misfit(plan); failure != nil {
		return plan, failure
	}
	return plan, nil
}

// Order has every node build a class, if it fits on this one.
func (s *Service) Order(ctx context.Context, by Organiser, class material.Class) error {
	if _, err := s.Estimate(class); err != nil {
		return err
	}
	return s.changeOrders(ctx, func(tx *store.Tx) error {
		var others int
		err := tx.QueryRow(ctx, `SELECT COUNT(*) FROM endgame_orders WHERE withdrawn_at = 0 AND name NOT IN (?, ?)`,
			class.String(), standardOrder).Scan(&others)
		if err != nil {
			return err
		}
		if others >= MaxOrders {
			return ErrTooManyOrders
		}
		return place(ctx, tx, by, class.String())
	})
}

// OrderStandard has every node build the standard set, and try again whatever has failed.
func (s *Service) OrderStandard(ctx context.Context, by Organiser) error {
	return s.changeOrders(ctx, func(tx *store.Tx) error { return place(ctx, tx, by, standardOrder) })
}

// place logs nothing for an order that stands already, which is only tried again.
func place(ctx context.Context, tx *store.Tx, by Organiser, name string) error {
	repeated, err := tx.Exec(ctx, `UPDATE endgame_orders SET version = version + 1 WHERE name = ? AND withdrawn_at = 0`, name)
	if err != nil || repeated > 0 {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO endgame_orders (name, version, withdrawn_at) VALUES (?, 1, 0)
		ON CONFLICT (name) DO UPDATE SET version = endgame_orders.version + 1, withdrawn_at = 0`, name)
	if err != nil {
		return err
	}
	return by.LogTables(ctx, tx, "order-tables", name)
}

// Withdraw has every node stop building an ordered class, and delete those of
// its tables that nothing else needs. Other classes are left alone.
func (s *Service) Withdraw(ctx context.Context, by Organiser, class material.Class) error {
	return s.changeOrders(ctx, func(tx *store.Tx) error {
		// The time is compared with those of files, so it is not the site's clock.
		withdrawn, err := tx.Exec(ctx, `UPDATE endgame_orders SET version = version + 1, withdrawn_at = ?
			WHERE name = ? AND withdrawn_at = 0`, store.Millis(time.Now()), class.String())
		if err != nil || withdrawn == 0 {
			return err
		}
		return by.LogTables(ctx, tx, "remove-tables", class.String())
	})
}

func (s *Service) changeOrders(ctx context.Context, change func(*store.Tx) error) error {
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, ordersLock); err != nil {
			return err
		}
		tx.Announce(workTopic)
		return change(tx)
	})
	if err != nil {
		return err
	}
	return s.readOrders(ctx)
}

// readOrders forgets this node's failures if an organiser has changed anything.
func (s *Service) readOrders(ctx context.Context) error {
	s.reading.Lock()
	defer s.reading.Unlock()
	scan := func(row store.Scanner) (o order, err error) {
		err = row.Scan(&o.name, &o.version, &o.withdrawnAt)
		return o, err
	}
	orders, err := store.All(ctx, s.db, scan, `SELECT name, version, withdrawn_at FROM endgame_orders ORDER BY name`)
	if err != nil {
		return err
	}
	s.mu.Lock()
	changed := !slices.Equal(orders, s.orders)
	if changed {
		s.orders, s.halt = orders, nil
		clear(s.failures)
		clear(s.builds)
	}
	s.mu.Unlock()
	if changed {
		s.db.Announce(Topic)
	}
	return nil
}

// shareWants reads the orders, after storing one for the standard set if a user of
// this node is the first to want it.
func (s *Service) shareWants(ctx context.Context) error {
	s.mu.Lock()
	isFirst := len(s.awaited) > 0 && !slices.ContainsFunc(s.orders, order.isStandard)
	s.mu.Unlock()
	if !isFirst {
		return s.readOrders(ctx)
	}
	return s.changeOrders(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `INSERT INTO endgame_orders (name, version, withdrawn_at) VALUES (?, 1, 0)
			ON CONFLICT (name) DO NOTHING`, standardOrder)
		return err
	})
}
