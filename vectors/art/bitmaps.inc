# The pictures of modes 3-5. Each has a white border, and a large digit that names its page.

let marked(x, y, width, height, page) = x % (width - 1) == 0 || y % (height - 1) == 0 || digits(x < 32 ? x / 8 + 4 * page : 0, y / 8 - 1)

# Squares of 32x32 colours, with black in the corner of the first.
let swatch(x, y, page) = rgb(x % 32, y % 32, (x / 32 * 4 + y / 32 * 9 + 16 * page) % 32)

macro mode3_picture
    paint16 VRAM 240 160  marked(x, y, 240, 160, 0) ? 0x7FFF : swatch(x, y, 0)
end

# One square in five is colour 0, and so transparent.
let indexed(x, y, page) = (x / 16 + y / 16 * 2 + page) % 5 ? (x / 16 + y / 16 + 7 * page) % 16 * 16 + 1 + (x + y) % 14 : 0
macro mode4_pictures
    for page = 0 to 1
        paint8 VRAM+0xA000*page 240 160  marked(x, y, 240, 160, page) ? 15 : indexed(x, y, page)
    end
end

macro mode5_pictures
    for page = 0 to 1
        paint16 VRAM+0xA000*page 160 128  marked(x, y, 160, 128, page) ? 0x7FFF : swatch(x, y, page)
    end
end
