package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/cmplx"
)

// The icon for a home screen, which on some phones must be a PNG: a card on the baize, with 24 on it.
// Points are complex numbers, in a square from 0 to 32+32i.
var (
	baize = color.RGBA{0x11, 0x61, 0x49, 0xff}
	card  = color.RGBA{0xff, 0xfe, 0xfa, 0xff}
	ink   = color.RGBA{0xc0, 0x18, 0x2b, 0xff}

	strokes = [][]complex128{
		{10.6 + 14i, 11.1 + 12.9i, 12 + 12.4i, 13.2 + 12.4i, 14.2 + 13i, 14.6 + 14.1i, 14.2 + 15.4i, 10.6 + 19.6i, 14.8 + 19.6i},
		{20.6 + 19.6i, 20.6 + 12.4i, 16.8 + 17.6i, 21.8 + 17.6i},
	}
)

// drawIcon returns the icon as a PNG of size by size pixels.
func drawIcon(size int) []byte {
	const corner, halfStroke = 2, 0.75
	picture, pixel := image.NewRGBA(image.Rect(0, 0, size, size)), 32/float64(size)
	for y := range size {
		for x := range size {
			p := complex((float64(x)+0.5)*pixel, (float64(y)+0.5)*pixel)
			fromCard := math.Hypot(max(0, math.Abs(real(p)-16)-6), max(0, math.Abs(imag(p)-16)-8)) - corner
			c := paint(baize, card, fromCard/pixel)
			picture.SetRGBA(x, y, paint(c, ink, (distanceToStrokes(p)-halfStroke)/pixel))
		}
	}
	var file bytes.Buffer
	png.Encode(&file, picture) // a buffer cannot fail
	return file.Bytes()
}

func distanceToStrokes(p complex128) float64 {
	least := math.Inf(1)
	for _, points := range strokes {
		for i, end := range points[1:] {
			start := points[i]
			along := min(1, max(0, real((p-start)/(end-start))))
			least = min(least, cmplx.Abs(p-start-complex(along, 0)*(end-start)))
		}
	}
	return least
}

// paint returns the colour of a pixel whose middle is so many pixels outside a shape.
func paint(ground, shape color.RGBA, outside float64) color.RGBA {
	cover := min(1, max(0, 0.5-outside))
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + cover*(float64(b)-float64(a)))) }
	return color.RGBA{mix(ground.R, shape.R), mix(ground.G, shape.G), mix(ground.B, shape.B), 0xff}
}
