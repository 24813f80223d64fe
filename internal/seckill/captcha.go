package seckill

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"

	xdraw "golang.org/x/image/draw"
)

// Every answer from leastAnswer to leastAnswer+answers-1 is equally likely.
const (
	leastAnswer = 30
	answers     = 150
)

// puzzle is a sum of two two-digit numbers.
type puzzle struct{ a, b int }

// puzzleOf derives the sum from a pass's secret, so that the answer needs no storing.
func puzzleOf(p pass) puzzle {
	answer := leastAnswer + int(binary.BigEndian.Uint64(p.secret[:8])%answers)
	least, most := max(10, answer-99), min(99, answer-10)
	a := least + int(binary.BigEndian.Uint64(p.secret[8:])%uint64(most-least+1))
	return puzzle{a, answer - a}
}

func (p puzzle) answer() int { return p.a + p.b }

const (
	pictureWidth  = 240
	pictureHeight = 80
	glyphSide     = 56
)

// glyphs holds each character that a puzzle uses, drawn once as a mask.
var glyphs = sync.OnceValues(func() (map[rune]*image.Alpha, error) {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 46, DPI: 72})
	if err != nil {
		return nil, err
	}
	masks := map[rune]*image.Alpha{}
	for _, r := range "0123456789+=" {
		masks[r] = image.NewAlpha(image.Rect(0, 0, glyphSide, glyphSide))
		(&font.Drawer{Dst: masks[r], Src: image.Opaque, Face: face, Dot: fixed.P(15, 44)}).DrawString(string(r))
	}
	return masks, nil
})

// picture draws the sum, each character turned and moved at random and all crossed by waves, as a data URL.
func (p puzzle) picture() (string, error) {
	masks, err := glyphs()
	if err != nil {
		return "", err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, pictureWidth, pictureHeight))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(color.RGBA{250, 247, 242, 255}), image.Point{}, draw.Src)
	for i, r := range fmt.Sprintf("%d+%d=", p.a, p.b) {
		tilt := (rand.Float64() - 0.5) * 0.7
		if r == '+' {
			tilt /= 3 // Further over, it would read as times.
		}
		sin, cos := math.Sincos(tilt)
		x, y, half := 30+36*float64(i)+rand.Float64()*6, 32+rand.Float64()*16, float64(glyphSide/2)
		turn := f64.Aff3{cos, -sin, x - half*(cos-sin), sin, cos, y - half*(sin+cos)}
		turned := image.NewAlpha(canvas.Rect)
		xdraw.ApproxBiLinear.Transform(turned, turn, masks[r], masks[r].Rect, xdraw.Src, nil)
		draw.DrawMask(canvas, canvas.Rect, image.NewUniform(ink()), image.Point{}, turned, image.Point{}, draw.Over)
	}
	for range 3 {
		drawWave(canvas)
	}
	var encoded bytes.Buffer
	err = jpeg.Encode(&encoded, canvas, &jpeg.Options{Quality: 70})
	return "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes()), err
}

func ink() color.RGBA {
	return color.RGBA{uint8(40 + rand.IntN(150)), uint8(30 + rand.IntN(60)), uint8(20 + rand.IntN(70)), 255}
}

func drawWave(canvas *image.RGBA) {
	colour, middle, phase, length := ink(), 20+rand.Float64()*40, rand.Float64()*2*math.Pi, 18+rand.Float64()*25
	for x := range pictureWidth {
		canvas.SetRGBA(x, int(middle+14*math.Sin(phase+float64(x)/length)), colour)
	}
}
