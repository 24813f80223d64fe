package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gorilla/websocket"
)

const (
	sockets = 5000
	rings   = 200
)

// bell measures from sending a payment until each console hears of it. The other sockets are diners'.
func (s *shop) bell(consoles int) func() error {
	return func() error {
		heard := make(chan time.Time, consoles)
		open, err := s.openSockets(consoles, heard)
		for _, socket := range open {
			defer socket.Close()
		}
		var waits []time.Duration
		for diner := 0; diner < rings && err == nil; diner++ {
			var more []time.Duration
			more, err = s.ring(diner, consoles, heard)
			waits = append(waits, more...)
		}
		if err != nil {
			return err
		}
		slices.Sort(waits)
		fmt.Printf("Payment to bell with %d sockets, %d of them consoles: median %.1f ms, p99 %.1f ms; %d MB resident\n",
			sockets, consoles, waits[len(waits)/2].Seconds()*1000, waits[len(waits)*99/100].Seconds()*1000, s.resident())
		return nil
	}
}

func (s *shop) openSockets(consoles int, heard chan<- time.Time) (open []*websocket.Conn, err error) {
	tickets, err := s.askForEach(sockets, "ticket", func(i int) call {
		if i < consoles {
			return s.asOwner("POST", "/admin/socket/ticket", "")
		}
		return s.asDiner(i, "POST", "/user/socket/ticket", "")
	})
	if err != nil {
		return nil, err
	}
	for _, ticket := range tickets {
		socket, response, err := websocket.DefaultDialer.Dial("ws://"+s.node.Addr+"/ws/bench?ticket="+ticket, nil)
		if err != nil {
			return open, err
		}
		response.Body.Close()
		open = append(open, socket)
		go func() {
			for _, frame, err := socket.ReadMessage(); err == nil; _, frame, err = socket.ReadMessage() {
				if bytes.HasPrefix(frame, []byte(`{"type":1,`)) {
					heard <- time.Now()
				}
			}
		}()
	}
	return open, nil
}

func (s *shop) ring(diner, consoles int, heard <-chan time.Time) (waits []time.Duration, err error) {
	_, payment, err := s.submit(diner)
	if err != nil {
		return nil, err
	}
	sent, patience := time.Now(), time.After(10*time.Second)
	if _, err := s.ask(payment); err != nil {
		return nil, err
	}
	for range consoles {
		select {
		case at := <-heard:
			waits = append(waits, at.Sub(sent))
		case <-patience:
			return nil, errors.New("a console did not ring")
		}
	}
	return waits, nil
}
