// From the repository's root: go run examples/tutorial/tutorial.go
package main

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"
)

type Request struct {
	Run     string         `json:"run"`
	Options map[string]any `json:"options,omitempty"`
	Verdict map[string]any `json:"verdict,omitempty"`
}

type Scoring struct {
	Gate    struct{ Decision string }
	Primary string
	Metrics map[string]struct{ Value, Low, High float64 } // Use *float64 to tell null from 0.
}

// Verdict keeps every field of the reply, because the judge lane takes it whole.
type Verdict struct{ Reply map[string]any }

type Judge struct {
	Reply struct {
		Criteria []struct {
			Name   string
			Weight float64
		}
	}
}

type Problem struct{ Code, Detail string }

func (p *Problem) Error() string { return p.Code + ": " + p.Detail }

// A lane can take three attempts of three minutes each.
var client = &http.Client{Timeout: 10 * time.Minute}

func post(path string, body Request, idempotencyKey string, answer any) error {
	url := os.Getenv("EVALDESK_URL")
	if url == "" {
		url = "http://127.0.0.1:8000"
	}
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(http.MethodPost, url+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+os.Getenv("EVALDESK_KEY"))
	request.Header.Set("Content-Type", "application/json")
	if idempotencyKey != "" {
		request.Header.Set("Idempotency-Key", idempotencyKey)
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		var problem Problem
		if err := json.NewDecoder(response.Body).Decode(&problem); err != nil {
			return fmt.Errorf("%s: %w", response.Status, err)
		}
		return &problem
	}
	return json.NewDecoder(response.Body).Decode(answer)
}

func newID() string {
	id := make([]byte, 16)
	if _, err := rand.Read(id); err != nil {
		panic(err)
	}
	return hex.EncodeToString(id)
}

func tutorial() error {
	file, err := os.ReadFile("examples/routing.csv")
	if err != nil {
		return err
	}
	run := string(file)

	// 1. Score the run. This is free, and needs no key.
	var scoring Scoring
	if err := post("/v1/score", Request{Run: run}, "", &scoring); err != nil {
		return err
	}
	metric := scoring.Metrics[scoring.Primary]
	fmt.Println("Decision:", scoring.Gate.Decision)
	fmt.Printf("%s: %.3f (95%% interval %.3f to %.3f)\n", scoring.Primary, metric.Value, metric.Low, metric.High)

	// 2. Ask for the verdict. A retry with the same Idempotency-Key is not charged again.
	var verdict Verdict
	if err := post("/v1/verdict", Request{Run: run}, newID(), &verdict); err != nil {
		return err
	}
	fmt.Println("Verdict:", verdict.Reply["headline"])

	// 3. Design a judge that covers the verdict's failure modes.
	var judge Judge
	if err := post("/v1/judge", Request{Run: run, Verdict: verdict.Reply}, newID(), &judge); err != nil {
		return err
	}
	for _, criterion := range judge.Reply.Criteria {
		fmt.Printf("Criterion: %s (weight %g)\n", criterion.Name, criterion.Weight)
	}

	// 4. Handle an error by its code, which is stable. The option is misspelt on purpose.
	err = post("/v1/score", Request{Run: run, Options: map[string]any{"ship_barr": 0.8}}, "", &scoring)
	var problem *Problem
	if errors.As(err, &problem) && problem.Code == "unknown_option" {
		fmt.Println("Refused:", problem)
		return nil
	}
	return err
}

func main() {
	if err := tutorial(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
