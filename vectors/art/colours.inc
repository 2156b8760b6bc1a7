# The palettes, and the digits from which numbered tiles are made.
include names.inc

# Each bank is one hue from dark to light, with a near-white as colour 15. Colour 0 of a bank is
# magenta, which shows only if a core draws a transparent texel.
let tint(hue, shade) = shade == 15 ? 28 + cos(hue, 3) : shade / 2 + (shade + 6) * (11 + cos(hue, 10)) / 18
let colour(hue, shade) = rgb(tint(hue, shade), tint(hue - 120, shade), tint(hue + 120, shade))
paint16 PRAM 16 16      x ? colour(y * 157, x) : rgb(31, y, 31)
paint16 OBJ_PRAM 16 16  x ? colour(y * 157 + 40, x) + (x < 15) * rgb(1, 1, 1) : rgb(31, y, 30)
set16 PRAM rgb(3,4,7)

picture digits
    .111 ..1. .111 .111 .1.1 .111 .111 .111 .111 .111 ..1. .11. ..11 .11. .111 .111
    .1.1 .11. ...1 ...1 .1.1 .1.. .1.. ...1 .1.1 .1.1 .1.1 .1.1 .1.. .1.1 .1.. .1..
    .1.1 ..1. .111 ..11 .111 .111 .111 ..1. .111 .111 .111 .11. .1.. .1.1 .11. .11.
    .1.1 ..1. .1.. ...1 ...1 ...1 .1.1 ..1. .1.1 ...1 .1.1 .1.1 .1.. .1.1 .1.. .1..
    .111 .111 .111 .111 ...1 .111 .111 ..1. .111 .111 .1.1 .11. ..11 .11. .111 .1..
end

# A numbered tile shows its number's low byte on a gradient, so that no texel equals its neighbours.
# One corner is transparent, and bits 8 and 9 of the number say which.
let ink(n, x, y) = digits(x < 4 ? (n >> 2 & 60) + x : (n & 15) * 4 + x - 4, y - 2)
let numbered(n, x, y) = ink(n, x, y) ? 15 : (n & 256 ? 7 - x : x) + (n & 512 ? 7 - y : y)
let in_bank(b, shade) = shade ? b << 4 | shade : 0
