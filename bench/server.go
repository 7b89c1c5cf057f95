//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
)

// server answers every call at once, or after a delay, and does as little else as it can.
type server struct {
	url          string
	calls, delay atomic.Int64
	reply        atomic.Pointer[[]byte]
}

func serve() *server {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	s := &server{url: "http://" + listener.Addr().String()}
	s.say("CODE")
	go func() {
		log.Fatal(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			time.Sleep(time.Duration(s.delay.Load()))
			s.calls.Add(1)
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(*s.reply.Load())
		})))
	}()
	return s
}

func (s *server) say(text string) {
	s.reply.Store(new(fmt.Appendf(nil, `{"id":"c","object":"chat.completion","created":1,"model":"m","choices":[{"index":0,"finish_reason":"stop",`+
		`"message":{"role":"assistant","content":%q}}],"usage":{"prompt_tokens":270,"completion_tokens":2,"total_tokens":272}}`, text)))
}

// questions returns what a judge is sent about each prompt of a file.
func questions(path string) (all []string) {
	question := must(rubric.Load(rubric.Default))
	for prompt := range strings.Lines(string(must(os.ReadFile(path)))) {
		all = append(all, question.Messages(rubric.Subject{Prompt: strings.TrimSpace(prompt)})[0].Content)
	}
	return all
}

// bare asks each judge each question, reads the answer, and stores nothing.
func bare(url, path string) {
	all, client := questions(path), &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: inFlight}}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range inFlight {
		workers.Go(func() {
			for n := int(next.Add(1)) - 1; n < judges*len(all); n = int(next.Add(1)) - 1 {
				body := must(json.Marshal(map[string]any{"model": fmt.Sprint("j", n%judges), "messages": []model.Message{{Role: model.User, Content: all[n/judges]}}}))
				res, err := client.Post(url+"/v1/chat/completions", "application/json", bytes.NewReader(body))
				if err != nil {
					log.Fatal(err)
				}
				var reply struct {
					Choices []struct{ Message model.Message }
				}
				if json.Unmarshal(must(io.ReadAll(res.Body)), &reply) != nil || res.Body.Close() != nil {
					log.Fatal("the reply can't be read")
				}
			}
		})
	}
	workers.Wait()
}
