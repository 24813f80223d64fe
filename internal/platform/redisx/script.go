package redisx

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// Call is one run of a script, and afterwards its outcome.
type Call struct {
	Script *redis.Script
	Keys   []string
	Args   []any

	Reply any
	Err   error
}

// Run runs a script, loading it if need be. Concurrent calls share a round trip. Errors are as for Do.
// Once a call is queued it is seen through, whatever becomes of ctx. On a Cluster it may be sent twice,
// so scripts must be idempotent.
func (c *Client) Run(ctx context.Context, script *redis.Script, keys []string, args ...any) (any, error) {
	if !c.Up() {
		return nil, ErrDown
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	call := c.scripts.Do(Call{Script: script, Keys: keys, Args: args})
	return call.Reply, call.Err
}

// RunAll runs calls in one round trip and fills in the outcome of each.
func (c *Client) RunAll(calls []Call) {
	pending := make([]*Call, len(calls))
	for i := range calls {
		pending[i] = &calls[i]
	}
	err := c.Do(context.Background(), func(ctx context.Context, r redis.UniversalClient) error {
		if unknown := c.pipeline(ctx, r, pending, (*redis.Script).EvalSha); len(unknown) > 0 {
			c.pipeline(ctx, r, unknown, (*redis.Script).Eval)
		}
		return nil
	})
	if err != nil {
		for _, call := range pending {
			call.Err = err
		}
	}
}

type evaluator func(*redis.Script, context.Context, redis.Scripter, []string, ...any) *redis.Cmd

// pipeline sends calls and returns those whose script the server does not know.
func (c *Client) pipeline(ctx context.Context, r redis.UniversalClient, calls []*Call, eval evaluator) (unknown []*Call) {
	pipe := r.Pipeline()
	commands := make([]*redis.Cmd, len(calls))
	for i, call := range calls {
		commands[i] = eval(call.Script, ctx, pipe, call.Keys, call.Args...)
	}
	_, failure := pipe.Exec(ctx)
	for i, call := range calls {
		reply, err := commands[i].Result()
		if reply == nil && err == nil {
			err = failure // it was never sent
		}
		if err != nil && redis.HasErrorPrefix(err, "NOSCRIPT") {
			unknown = append(unknown, call)
		}
		call.Reply, call.Err = reply, c.classify(err)
	}
	return unknown
}
