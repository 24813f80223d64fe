package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"kaifan/internal/app"
	"kaifan/internal/audit"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/text"
)

type auditCommand struct {
	storageFlags
}

func (c *auditCommand) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	return c.withShop(ctx, func(d *db.DB) error {
		findings, err := audit.Run(ctx, d)
		broken := 0
		for _, finding := range findings {
			if len(finding.Breaches) == 0 {
				fmt.Println("ok    ", finding.Rule)
				continue
			}
			broken++
			fmt.Printf("BROKEN %s: %s\n", finding.Rule, strings.Join(finding.Breaches, ", "))
		}
		if broken > 0 {
			return fmt.Errorf("%d of %d rules are broken", broken, len(findings))
		}
		return err
	})
}

type passwdCommand struct {
	storageFlags
	User text.Code `arg:"" help:"The employee's username. The password is KAIFAN_ADMIN_PASSWORD, or else a one-time one that is printed."`
}

func (c *passwdCommand) Run(ctx context.Context) error {
	return c.withShop(ctx, func(d *db.DB) error {
		issued, err := app.SetPassword(ctx, d, c.User, text.Secret(os.Getenv("KAIFAN_ADMIN_PASSWORD")))
		if err != nil {
			return err
		}
		if issued == "" {
			fmt.Printf("The password of %s is now KAIFAN_ADMIN_PASSWORD.\n", c.User)
		} else {
			fmt.Printf("Log in as %s with this one-time password: %s\n", c.User, issued)
		}
		return nil
	})
}

type migrateCommand struct {
	storageFlags
}

func (c *migrateCommand) Run(ctx context.Context) error {
	storage, err := c.storage(false)
	if err != nil {
		return err
	}
	d, format, err := storage.Open(ctx, clock.System{})
	if err != nil {
		return err
	}
	fmt.Printf("%s has format %d.\n", describe(storage), format)
	return d.Close()
}
