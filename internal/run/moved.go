package run

import (
	"context"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run/budget"
	"github.com/redgauge/redgauge/internal/run/forecast"
	"github.com/redgauge/redgauge/internal/run/progress"
	"github.com/redgauge/redgauge/internal/store"
)

// This file holds aliases for callers that have yet to import the subpackages.

type (
	// Forecast is forecast.Forecast.
	Forecast = forecast.Forecast
	// Need is forecast.Need.
	Need = forecast.Need
	// Needs is forecast.Needs.
	Needs = forecast.Needs
	// Range is forecast.Range.
	Range[T int | float64] = forecast.Range[T]
	// Progress is progress.Status.
	Progress = progress.Status
)

// NoBudget is budget.Unlimited.
var NoBudget = budget.Unlimited

// NewForecast is forecast.New.
func NewForecast(st *store.Store, models []model.Endpoint, revision string) *Forecast {
	return forecast.New(st, models, revision)
}

// Heed is WatchInterrupts.
func (r *Run) Heed(stop context.Context) {
	r.WatchInterrupts(stop)
}
