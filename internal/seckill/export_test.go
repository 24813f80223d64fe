package seckill

// Answer solves a captcha with the engine's key, as a diner does by reading its picture.
func (e *Engine) Answer(buyer Buyer, captchaID string) int {
	p, _ := e.signer.verify(forCaptcha, buyer, captchaID, 0)
	return puzzleOf(p).answer()
}
