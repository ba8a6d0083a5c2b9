// Rectangles of pixels, as blended_item has them.
static const uint2 NO_RECTANGLE = uint2(~0U, 0);

uint2 pack_rectangle(int2 first, int2 last)
{
    return uint2(first.x | first.y << 16, last.x | last.y << 16);
}

bool meets_square(uint2 rectangle, uint2 corner, uint side)
{
    uint2 first = uint2(rectangle.x & 0xFFFF, rectangle.x >> 16);
    uint2 last = uint2(rectangle.y & 0xFFFF, rectangle.y >> 16);
    return all(first < corner + side) && all(corner <= last);
}
