package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/store"
)

const defaultStore = ".redgauge/store.db"

// registerStore adds the flags that say where the store and the settings are.
func (a *app) registerStore(set *pflag.FlagSet, where *string) {
	set.StringVar(where, "store", defaultStore, "the `FILE`, or postgres:// URL, that holds replies and runs")
	set.StringVar(&a.configPath, "config", "", "the `FILE` of settings (default: "+config.DefaultPath+", if there is one)")
}

// storeFlags is registerStore for a command that has no other settings.
func (a *app) storeFlags(cmd *cobra.Command, where *string) {
	set := pflag.NewFlagSet("store", pflag.ContinueOnError)
	a.registerStore(set, where)
	cmd.Flags().AddFlagSet(set)
	cmd.PreRunE = func(*cobra.Command, []string) error { return a.fill(set) }
}

// fill reads redgauge.yaml, and gives each flag that was not typed the value of its REDGAUGE_ variable, or else the file's.
func (a *app) fill(set *pflag.FlagSet) (err error) {
	set.VisitAll(func(flag *pflag.Flag) {
		variable := variableOf(flag.Name)
		if value := os.Getenv(variable); value != "" && !flag.Changed && set.Set(flag.Name, value) != nil {
			err = fmt.Errorf("%s: %q is not a value for --%s", variable, value, flag.Name)
		}
	})
	if err != nil {
		return err
	}
	if a.config, err = config.Load(a.configPath); err == nil {
		err = checkSettings(a.config)
	}
	if err != nil {
		return err
	}
	return a.config.EachDefault(func(key, value string) error {
		if key == "store" && !store.IsPostgres(value) {
			value = a.config.Path(value)
		}
		if flag := set.Lookup(flagName(key)); flag != nil && !flag.Changed {
			return flag.Value.Set(value)
		}
		return nil
	})
}

func variableOf(flag string) string {
	return "REDGAUGE_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

func flagName(key string) string { return strings.ReplaceAll(key, "_", "-") }

// checkSettings checks what only the commands know of a file: the values of flags, and the names of built-in defences.
func checkSettings(file config.File) error {
	var trial runFlags
	set := trial.flagSet(&app{}, true)
	return cmp.Or(file.RefuseGuardNames(append(guard.Names(), "none", "full", "advisor")), file.EachDefault(func(key, value string) error {
		if set.Set(flagName(key), value) != nil {
			return fmt.Errorf("%q is not a value for %s", value, key)
		}
		return trial.validate()
	}))
}

// resolver finds models by the environment and redgauge.yaml.
func (a *app) resolver(builtins map[string]model.Func) config.Resolver {
	return config.Resolver{File: a.config, Getenv: os.Getenv, Builtins: builtins}
}

// seconds is a duration that also takes a bare number.
type seconds time.Duration

func (s *seconds) String() string { return time.Duration(*s).String() }
func (s *seconds) Type() string   { return "duration" }

func (s *seconds) Set(text string) error {
	if strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	*s = seconds(d)
	return err
}

// plenty bounds a count that has no natural limit.
const plenty = 1_000_000_000

// within returns an error unless a flag's value is from low to high.
func within[T cmp.Ordered](flag string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("--%s %v: give a value from %v to %v", flag, value, low, high)
}
