// Command kaifan runs a food shop's ordering: the console, the diner app and flash sales.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is set by the build.
var version = "development"

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Run a real shop."`
	Demo    demoCommand    `cmd:"" help:"Run a sample shop with pretend logins and payments."`
	Audit   auditCommand   `cmd:"" help:"Check that money and stock add up."`
	Backup  backupCommand  `cmd:"" help:"Save the whole shop to a file, while it runs."`
	Restore restoreCommand `cmd:"" help:"Load a backup into a data folder or MySQL."`
	Passwd  passwdCommand  `cmd:"" help:"Give an employee a new password."`
	Migrate migrateCommand `cmd:"" help:"Bring the database's schema up to date. Starting a node does this too."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal then ends the process at once.
	command := kong.Parse(&commands{}, kong.Name("kaifan"), kong.DefaultEnvars("KAIFAN"), kong.ShortUsageOnError(),
		kong.Description("Ordering, delivery and flash sales for a small food shop."), kong.BindTo(ctx, (*context.Context)(nil)))
	command.FatalIfErrorf(command.Run())
}

type versionCommand struct{}

func (versionCommand) Run() error {
	fmt.Println("kaifan", version)
	return nil
}
