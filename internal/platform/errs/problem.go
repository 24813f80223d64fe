package errs

// Problem is a refusal carried inside a successful reply, worded in both languages.
type Problem struct {
	Code string `json:"error"`
	Text
	// Cause is the refusal itself.
	Cause *Error `json:"-"`
}

// ProblemOf describes err, or returns nil if there is none.
func ProblemOf(err error) *Problem {
	if err == nil {
		return nil
	}
	cause := Of(err)
	return &Problem{Code: cause.Code, Text: cause.Text, Cause: cause}
}
