package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is how much garbage a run lets gather.
const headroom = 16 << 20

// keepHeadroom has the collector run after a fixed amount of garbage, where it would wait for the
// heap to double. A small run then collects less often, and a large one takes little more than its input.
func keepHeadroom() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*headroom/(live[0].Value.Uint64()+1), 25), 400)))
	// The next collection frees this, and so calls again.
	runtime.AddCleanup(new([64]byte), func(struct{}) { keepHeadroom() }, struct{}{})
}
