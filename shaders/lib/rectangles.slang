// Rectangles of pixels, as blended_item has them.
static const uint2 NO_RECTANGLE = uint2(~0U, 0);

uint2 pack_rectangle(int2 first, int2 last)
{
    return uint2(first.x | first.y << 16, last.x | last.y << 16);
}

int2 unpack_pixel(uint word)
{
    return int2(word & 0xFFFF, word >> 16);
}

uint2 join_rectangles(uint2 a, uint2 b)
{
    return pack_rectangle(min(unpack_pixel(a.x), unpack_pixel(b.x)),
                          max(unpack_pixel(a.y), unpack_pixel(b.y)));
}

bool meets_block(uint2 rectangle, uint2 corner, uint2 size)
{
    return all(unpack_pixel(rectangle.x) < int2(corner + size)) &&
           all(int2(corner) <= unpack_pixel(rectangle.y));
}
