// Package errs describes failures that a caller may be told about: a kind, a stable code and a
// message in Chinese and English. Any other error is a fault of ours and is never shown.
package errs

import (
	"errors"
	"fmt"
	"time"
)

// Kind says what sort of failure happened. The HTTP layer maps it to a status.
type Kind int

// The kinds of failure.
const (
	Internal Kind = iota
	Malformed
	Unauthenticated
	Forbidden
	NotFound
	Conflict
	TooLarge
	Invalid
	TooMany
	Unavailable
)

// Failures that any operation may meet.
var (
	ErrInternal  = New(Internal, "server.fault", "服务器出错了，请稍后再试", "Something went wrong on the server. Try again later.")
	ErrBusy      = New(Unavailable, "server.busy", "当前人数较多，请稍后再试", "The shop is very busy. Try again in a moment.").After(time.Second)
	ErrNameTaken = New(Conflict, "name.taken", "'%s'已存在", "'%s' already exists.")
	ErrForbidden = New(Forbidden, "auth.forbidden", "当前账号没有此权限", "Your role does not allow this.")
)

// Language selects a wording.
type Language int

// The languages of messages.
const (
	Chinese Language = iota
	English
)

// Text is one phrase in both languages.
type Text struct {
	ZH string `json:"zh"`
	EN string `json:"en"`
}

// In returns the phrase in one language.
func (t Text) In(language Language) string {
	if language == English {
		return t.EN
	}
	return t.ZH
}

// Error is a failure that is safe to show. Its methods return changed copies.
type Error struct {
	Kind Kind
	Code string
	Text Text
	// Field is the dotted path of the input at fault, if there is one.
	Field      string
	RetryAfter time.Duration
	cause      error
}

// New declares a failure. The messages may hold fmt verbs, to be filled by With.
func New(kind Kind, code, zh, en string) *Error {
	return &Error{Kind: kind, Code: code, Text: Text{ZH: zh, EN: en}}
}

// Rule declares what a field must be, worded to follow the field's name.
func Rule(zh, en string) *Error { return New(Invalid, "request.invalid", zh, en) }

// With fills the message's verbs. An argument of type Text follows the message's language.
func (e Error) With(args ...any) *Error {
	fill := func(language Language) string {
		worded := make([]any, len(args))
		for i, arg := range args {
			if phrase, ok := arg.(Text); ok {
				arg = phrase.In(language)
			}
			worded[i] = arg
		}
		return fmt.Sprintf(e.Text.In(language), worded...)
	}
	e.Text = Text{ZH: fill(Chinese), EN: fill(English)}
	return &e
}

// At names the input field at fault.
func (e Error) At(field string) *Error {
	e.Field = field
	return &e
}

// After says when a retry may succeed.
func (e Error) After(wait time.Duration) *Error {
	e.RetryAfter = wait
	return &e
}

// Wrap keeps a cause for the log.
func (e Error) Wrap(cause error) *Error {
	e.cause = cause
	return &e
}

func (e *Error) Error() string {
	if e.cause != nil {
		return e.Code + ": " + e.cause.Error()
	}
	return e.Text.EN
}

func (e *Error) Unwrap() error { return e.cause }

// Is matches by code, so that a filled-in copy still matches its declaration.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && other.Code == e.Code
}

// Of returns what a caller may be told about err, which must not be nil.
func Of(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return ErrInternal.Wrap(err)
}

// IsKind reports whether err is a failure of that kind.
func IsKind(err error, kind Kind) bool { return err != nil && Of(err).Kind == kind }
