package pace

import "golang.org/x/sync/semaphore"

// window bounds the calls in flight. It halves when the server asks for less, and grows by one for each
// window of replies, as TCP's does.
//
// Calls wait in line at a semaphore. That has a fixed size, so the window shrinks by holding back permits:
// the free ones at once, and the others as they are returned. While a probe runs, all are held back.
// The probe itself takes no permit, because the semaphore lets nobody pass those who wait.
//
// The Limiter's lock guards a window, except that waiting for a permit is done without it.
type window struct {
	permits *semaphore.Weighted
	largest int
	size    float64
	// issued counts the permits that are not held back, whether in use or free.
	issued int
	// callers counts those who hold a permit or wait for one.
	callers int

	probing       bool
	probeInFlight bool
}

func newWindow(size int) window {
	return window{
		permits: semaphore.NewWeighted(int64(size)),
		largest: size,
		size:    float64(size),
		issued:  size,
	}
}

// allowed returns how many permits should be issued.
func (w *window) allowed() int {
	if w.probing {
		return 0
	}
	return int(w.size)
}

// adjust issues permits, or holds back free ones, until as many are issued as are allowed.
func (w *window) adjust() {
	for w.issued < w.allowed() {
		w.permits.Release(1)
		w.issued++
	}
	for w.issued > w.allowed() && w.permits.TryAcquire(1) {
		w.issued--
	}
}

// release takes back a caller's permit.
func (w *window) release() {
	w.callers--
	if w.issued > w.allowed() {
		w.issued--
		return
	}
	w.permits.Release(1)
}

func (w *window) grow() {
	w.size = min(float64(w.largest), w.size+1/w.size)
	w.adjust()
}

func (w *window) halve() {
	w.size = max(1, w.size/2)
	w.adjust()
}

// beginProbe holds back every further call. It reports false if a probe has begun already.
func (w *window) beginProbe() bool {
	if w.probing {
		return false
	}
	w.probing = true
	w.adjust()
	return true
}

func (w *window) endProbe() {
	w.probing = false
	w.adjust()
}

// hasRoomForProbe reports whether a probe that has begun can be sent. Every issued permit is then in use.
func (w *window) hasRoomForProbe() bool {
	return w.issued < int(w.size)
}

// isEmpty reports whether no call is in flight, or about to be.
func (w *window) isEmpty() bool {
	return min(w.callers, w.issued) == 0 && !w.probeInFlight
}
